import { plural } from '../../base/text';
import { describeBudget, fullness, loadsWhole } from '../../memory/budget';
import { atLine, type Rule } from '../rule';

const NEAR = 0.9;

export const indexNearBudget: Rule = {
  id: 'index-near-budget',
  severity: 'info',
  summary: 'An index has used nine tenths of a limit.',
  aboutWholeFile: true,
  check: ({ memory }) =>
    memory.stores.flatMap(({ index }) => {
      if (!index || index.budget.limitedBy || fullness(index.budget) < NEAR) return [];
      const { note, budget } = index;
      const characters = plural(budget.maxSize - budget.size, 'character');
      const room = loadsWhole(budget)
        ? characters
        : `${plural(budget.maxLines - budget.lines, 'line')} and ${characters}`;
      const message = `The index is nearly full (${describeBudget(budget)}): there is room for ${room}.`;
      return { ...atLine(note, budget.lastLoadedLine), message };
    }),
};
