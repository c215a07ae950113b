import { excerpt } from '../../base/text';
import { noteAt } from '../../checks/snapshot';
import { possibleChanges, type Draft } from '../../edits/draft';
import { describeBudget, loadsWhole } from '../../memory/budget';
import { archiveEntry } from './changes';
import { mayArchive } from './entries';
import type { Planner } from './planner';

const CHOICES = 5;

/** Hermes reads no other file, so nothing can move out of a full one. Only a person can say what should go. */
export const planFullFile: Planner = (snapshot, findings, earlier) =>
  findings.flatMap((finding): Draft[] => {
    if (finding.rule !== 'index-over-budget') return [];
    const { note, store } = noteAt(snapshot, finding);
    const budget = store.index?.budget;
    if (!budget || !loadsWhole(budget)) return [];

    const taken = new Set(
      earlier
        .flatMap(possibleChanges)
        .flatMap(change => (change.op === 'replace' && change.file === note.file ? change.line : [])),
    );
    const longest = note.entries
      .filter(entry => mayArchive(snapshot, entry) && !taken.has(entry.line))
      .sort((a, b) => b.text.length - a.text.length)
      .slice(0, CHOICES);
    if (longest.length === 0) return [];
    const choices = longest.map(entry => ({
      id: `line-${entry.line}`,
      label: `Archive "${excerpt(entry.text, 70)}"`,
      changes: [archiveEntry(note, entry, { reason: 'It made room in a full file.' })],
    }));
    return [
      {
        phase: 'tidy',
        kind: 'ask-full-file',
        harm: 'lost',
        bulk: false,
        changes: [],
        choices,
        title: `Which entry can leave ${store.label}?`,
        why: `It stands at ${describeBudget(budget)}, so the agent can add nothing. These are its longest entries.`,
        evidence: [{ quote: describeBudget(budget), file: note.file, line: finding.line }],
        findings: [finding.key],
      },
    ];
  });
