import assert from 'node:assert/strict';
import { applyChanges, draftsOf } from '../support/check';
import { sandbox } from '../support/sandbox';

const INDEX = '.claude/memory/MEMORY.md';

/** `src/cart.ts` changes after the note is written; `src/tax.ts` does not. */
function aged(lines, file = INDEX) {
  const box = sandbox();
  box.commit('2026-01-05', { 'src/cart.ts': 'let a;\n', 'src/tax.ts': 'let b;\n', [file]: `${lines.join('\n')}\n` });
  box.commit('2026-02-01', { 'src/cart.ts': 'let a;\nlet c;\n' }, 'Round totals');
  return box;
}

describe('the "still open?" question', () => {
  it('is asked once for a section, about the items whose code has changed', async () => {
    const untouched = '- `src/tax.ts` ignores the region.';
    const box = aged([
      '## Known bugs',
      '',
      '- `src/cart.ts` rounds down.',
      untouched,
      '- Empty carts crash `src/cart.ts`.',
    ]);
    const [question, ...rest] = await draftsOf(box, 'still-open');
    assert.deepEqual([question.title, question.bulk, rest], ['Still open? 2 items in "Known bugs"', false, []]);
    assert.ok(question.evidence.some(({ quote, commit }) => commit && quote.endsWith('Round totals')));
    assert.deepEqual(
      question.choices.map(({ id }) => id),
      ['open', 'done', 'done-1', 'done-2'],
    );
    applyChanges(box, question.choices[1].changes);
    assert.equal(box.read(INDEX), `## Known bugs\n\n${untouched}\n`);
  });

  it('takes a bug that is a heading whole', async () => {
    const box = aged(['# Shop', '', '## BUG 1: Totals', '', 'See `src/cart.ts`.', '', '## Style', '', 'Be brief.']);
    const [question] = await draftsOf(box, 'still-open');
    applyChanges(box, question.choices[1].changes);
    assert.equal(box.read(INDEX), '# Shop\n\n## Style\n\nBe brief.\n');
  });

  it('is not asked of finished items, plain facts or a standing checklist', async () => {
    const finished = ['- Totals are in `src/cart.ts`.', '', '## To-do', '', '- [x] Round in `src/cart.ts`.'];
    assert.deepEqual(await draftsOf(aged(finished), 'still-open'), []);
    const lessons = [
      '- Bug-fix releases leave `src/cart.ts` alone.',
      '',
      '## Typical bugs',
      '',
      '- Floats in `src/cart.ts`.',
    ];
    assert.deepEqual(await draftsOf(aged(lessons), 'still-open'), []);
    const checklist = ['## Before a release', '', '- [ ] Read `src/cart.ts`.'];
    assert.deepEqual(await draftsOf(aged(checklist, 'CLAUDE.md'), 'still-open'), []);
  });
});
