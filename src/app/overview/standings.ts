/** How each entry stands with its reader, and the lines of code that the verdicts cite. */
import { excerpt } from '../../base/text';
import type { CheckResult } from '../../checks/check';
import { standingsOf, type EntryStanding } from '../../checks/verification';
import { tallyOf, type Tally } from '../../verify/tally';
import type { Verdict } from '../../verify/verdicts';
import type { Branch } from './outline';

interface OutlinedStore {
  label: string;
  outline: Branch[];
  tally?: Tally;
}

export interface CitationView extends Pick<Verdict, 'verdict' | 'why'> {
  file: string;
  store: string;
  entry: { line: number; quote: string };
  /** `opening` is the first of the lines, with its spaces collapsed. */
  target: { file: string; line: number; endLine: number; opening: string };
}

/** Gives the stores and notes their tallies and the entries their standings. Without git nothing can be verified. */
export function addStandings(check: CheckResult, stores: OutlinedStore[]): CitationView[] {
  const { repo, notes } = check.snapshot;
  if (!repo.git) return [];
  const byFile = new Map([...standingsOf(check)].map(([{ file }, entries]) => [file, entries]));
  const citations: CitationView[] = [];

  for (const store of stores) {
    const inStore: EntryStanding[][] = [];
    const byLine = new Map<string | undefined, Map<number | undefined, EntryStanding>>();
    // A note's row comes before those of its entries.
    const visit = (branch: Branch): void => {
      const entries = branch.kind === 'note' ? byFile.get(branch.file ?? '') : undefined;
      if (entries) {
        inStore.push(entries);
        byLine.set(branch.file, new Map(entries.map(each => [each.statement.line, each])));
        branch.tally = tallyIfAny(entries);
      }
      const own = branch.kind === 'entry' ? byLine.get(branch.file)?.get(branch.line) : undefined;
      if (own) {
        branch.standing = own.standing;
        branch.why = own.verdict?.why;
        citations.push(...citationsOf(store, own).filter(({ target }) => !notes.get(target.file)?.note.entries[0]));
      }
      branch.children.forEach(visit);
    };
    store.outline.forEach(visit);
    store.tally = tallyIfAny(inStore.flat());
  }
  return citations;
}

const tallyIfAny = (entries: EntryStanding[]): Tally | undefined => (entries.length > 0 ? tallyOf(entries) : undefined);

function citationsOf({ label }: OutlinedStore, { statement, verdict }: EntryStanding): CitationView[] {
  if (!verdict) return [];
  const entry = { line: statement.line, quote: excerpt(statement.text, 400) };
  return verdict.evidence.flatMap(({ file, line, endLine, quote }) => {
    if (file === undefined || line === undefined) return [];
    const target = { file, line, endLine: endLine ?? line, opening: quote.replace(/\n.*/s, '') };
    return { file: statement.file, store: label, entry, target, verdict: verdict.verdict, why: verdict.why };
  });
}
