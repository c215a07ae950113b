import type { Evidence, FileDiff, Outcome, Proposal } from '../app/types';
import { runsOf } from '../base/collections';
import { excerpt, plural } from '../base/text';
import { colors, plain, shownPath } from './output';
import { withoutListMarker } from '../app/data';

const SHOWN_EVIDENCE = 6;

/** The list that `dream` and `proposals` print. */
export function renderProposals(proposals: readonly Proposal[], { waiting = 0, diff = false } = {}): string[] {
  if (proposals.length === 0) return ['No open proposals.'];
  const mechanical = proposals.filter(({ bulk, outdated }) => bulk && outdated === undefined).length;
  return [
    ...proposals.flatMap(proposal => (diff ? [...renderProposal(proposal), ''] : headline(proposal))),
    ...(diff ? [] : ['']),
    colors.bold(`${plural(proposals.length, 'proposal')}, ${mechanical} mechanical.`) +
      (waiting > 0 ? ` ${waiting} more will join once these are decided.` : ''),
    `\`nightjar review\` goes through them${mechanical > 0 ? '; `nightjar accept --all` takes the mechanical ones' : ''}.`,
  ];
}

/** One proposal in full: reason, evidence and diffs. */
export function renderProposal(proposal: Proposal): string[] {
  const { why, parts = [], files, choices = [], typed, outdated } = proposal;
  const evidence = parts.length > 0 ? [] : proposal.evidence;
  const quotes = evidence.slice(0, SHOWN_EVIDENCE).map(renderEvidence);
  const unshown = evidence.length - quotes.length;
  const lead = [
    headline(proposal),
    plain(why),
    ...parts.flatMap((part, at) => [
      `${colors.bold(`${at + 1}.`)} ${plain(part.label)}`,
      ...part.evidence.map(renderEvidence),
    ]),
    ...quotes,
    ...(unshown > 0 ? [colors.dim(`  and ${unshown} more`)] : []),
  ];
  if (outdated !== undefined)
    return [
      ...lead,
      colors.yellow(`Outdated: ${plain(outdated)}`),
      ...(proposal.phase === 'tidy' ? ['The next dream looks at it afresh.'] : []),
    ];
  return [
    ...lead,
    ...renderDiffs(files),
    ...choices.flatMap(({ id, label, files }, index) => [
      '',
      `${colors.bold(`${index + 1}. ${plain(label)}`)}  ${colors.dim(`--choice ${plain(id)}`)}`,
      ...renderDiffs(files),
    ]),
    ...(typed ? ['', `${colors.bold(plain(typed.prompt))}  ${colors.dim('--text')}`, ...renderDiffs(typed.files)] : []),
  ];
}

export function renderOutcome(verb: string, { done, failed }: Outcome): string[] {
  return [
    ...done.map(({ id, title }) => `${colors.green(verb)} ${colors.dim(id)}  ${plain(title)}`),
    ...failed.map(
      ({ id, title, why }) => `${colors.red('Failed')} ${colors.dim(id)}  ${plain(title)}\n  ${plain(why)}`,
    ),
  ];
}

export function headline(proposal: Proposal): string {
  return `${colors.yellow(proposal.id)}  ${colors.dim(sortOf(proposal).padEnd(10))}  ${colors.bold(plain(proposal.title))}`;
}

function sortOf({ outdated, choices, typed, bulk }: Proposal): string {
  if (outdated !== undefined) return 'outdated';
  if (choices ?? typed) return 'question';
  return bulk ? 'mechanical' : 'to read';
}

function renderEvidence({ quote, file, line, commit, session }: Evidence): string {
  const source = [
    file !== undefined && shownPath(file) + (line === undefined ? '' : `:${line}`),
    commit !== undefined && `commit ${commit.slice(0, 7)}`,
    session !== undefined && `session ${session.slice(0, 8)}`,
  ].filter(Boolean);
  const where = source.filter(part => part !== quote).join(', ');
  return `  > ${plain(excerpt(withoutListMarker(quote), 300))}  ${colors.dim(plain(where))}`.trimEnd();
}

const HEADER_LINES = 2;
/** A longer run of moved lines is folded, or it would push the reason for the change off the screen. */
const LONGEST_MOVE = 12;
const SHOWN_OF_MOVE = 4;
const PAINT: Record<string, (text: string) => string> = {
  '+': colors.green,
  '-': colors.red,
  '@': colors.cyan,
  '\\': colors.dim,
};

/** The diffs of one change, in colour. */
export function renderDiffs(files: readonly FileDiff[]): string[] {
  const all = new Set(files.flatMap(linesOf));
  const isMoved = (line: string): boolean =>
    /^[+-]/.test(line) && all.has((line[0] === '+' ? '-' : '+') + line.slice(1));
  return files.flatMap(each => {
    const name = colors.underline(plain(shownPath(each.file)));
    const runs = runsOf(linesOf(each), (line, [first]) => isMoved(line) && isMoved(first) && line[0] === first[0]);
    return ['', each.change === 'edited' ? name : `${name} (${each.change})`, ...runs.flatMap(renderRun)];
  });
}

function linesOf({ diff }: FileDiff): string[] {
  return diff.replaceAll('\uFEFF', '').split(/\r?\n/).slice(HEADER_LINES, -1);
}

function renderRun(run: string[]): string[] {
  const paint = (line: string): string => (PAINT[line.charAt(0)] ?? String)(plain(line));
  if (run.length <= LONGEST_MOVE) return run.map(paint);
  const folded = colors.dim(`… and ${run.length - SHOWN_OF_MOVE} more lines, moved word for word`);
  return [...run.slice(0, SHOWN_OF_MOVE).map(paint), folded];
}
