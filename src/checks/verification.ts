/** Between a check and verifying: what a reader is told of the findings, and how the entries stand. */
import { groupBy } from '../base/collections';
import { holds } from '../memory/places';
import type { Note } from '../memory/types';
import { noteAt } from '../snapshot/snapshot';
import { openContext, verifiableNotes, type Context } from '../verify/context';
import { isDue } from '../verify/due';
import { needsVerdict, statementsOf, type Statement } from '../verify/statements';
import type { Standing } from '../verify/tally';
import { gatherVerdicts, type Verdict } from '../verify/verdicts';
import type { CheckResult } from './check';

export interface EntryStanding {
  statement: Statement;
  standing: Standing;
  /** Absent while it is unchecked. */
  verdict?: Verdict;
}

export function contextOf(check: CheckResult): Promise<Context> {
  return openContext(check.snapshot, doubtsOf(check));
}

/** Of each note that can be verified. */
export function standingsOf(check: CheckResult): Map<Note, EntryStanding[]> {
  const { snapshot } = check;
  const known = { verdicts: snapshot.gathered(gatherVerdicts), doubtsOn: doubtsOf(check) };
  const standingOf = (statement: Statement): EntryStanding => {
    const verdict = isDue(known, statement) ? undefined : known.verdicts.of(statement);
    return { statement, standing: verdict?.verdict ?? 'unchecked', verdict };
  };
  const entriesOf = (note: Note): Statement[] => statementsOf(noteAt(snapshot, note)).filter(needsVerdict);
  return new Map(verifiableNotes(snapshot).map(note => [note, entriesOf(note).map(standingOf)]));
}

function doubtsOf({ detections }: CheckResult): Context['doubtsOn'] {
  const doubts = detections.flatMap(({ rule, finding }) => (rule.doubtsEntry ? finding : []));
  const byFile = groupBy(doubts, ({ file }) => file);
  return statement => byFile.get(statement.file)?.filter(doubt => holds(statement, doubt)) ?? [];
}
