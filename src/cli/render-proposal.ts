import { excerpt, plural, withoutListMarker } from '../base/text';
import type { Evidence } from '../edits/draft';
import { displayPath, type Project } from '../project/project';
import type { Outcome } from '../review/outcome';
import type { FileDiff, Proposal } from '../state/proposal';
import { colors, plain } from './output';
import { renderDiffs } from './render-diff';

const SHOWN_EVIDENCE = 6;

/** The list that `dream` and `proposals` print. */
export function renderProposals(
  project: Project,
  proposals: readonly Proposal[],
  { waiting = 0, diff = false } = {},
): string[] {
  if (proposals.length === 0) return ['No open proposals.'];
  const mechanical = proposals.filter(({ bulk, outdated }) => bulk && outdated === undefined).length;
  return [
    ...proposals.flatMap(proposal => (diff ? [...renderProposal(project, proposal), ''] : headline(proposal))),
    ...(diff ? [] : ['']),
    colors.bold(`${plural(proposals.length, 'proposal')}, ${mechanical} mechanical.`) +
      (waiting > 0 ? ` ${waiting} more will join once these are decided.` : ''),
    `\`nightjar review\` goes through them${mechanical > 0 ? '; `nightjar accept --all` takes the mechanical ones' : ''}.`,
  ];
}

/** One proposal in full: reason, evidence and diffs. */
export function renderProposal(project: Project, proposal: Proposal): string[] {
  const { why, evidence, files, choices = [], typed, outdated } = proposal;
  const diffs = (each: FileDiff[]): string[] => renderDiffs(project, each);
  const quotes = evidence.slice(0, SHOWN_EVIDENCE).map(item => renderEvidence(project, item));
  const unshown = evidence.length - quotes.length;
  const lead = [
    headline(proposal),
    plain(why),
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
    ...diffs(files),
    ...choices.flatMap(({ id, label, files }, index) => [
      '',
      `${colors.bold(`${index + 1}. ${plain(label)}`)}  ${colors.dim(`--choice ${plain(id)}`)}`,
      ...diffs(files),
    ]),
    ...(typed ? ['', `${colors.bold(plain(typed.prompt))}  ${colors.dim('--text')}`, ...diffs(typed.files)] : []),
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

function renderEvidence(project: Project, { quote, file, line, commit, session }: Evidence): string {
  const source = [
    file !== undefined && displayPath(project, file) + (line === undefined ? '' : `:${line}`),
    commit !== undefined && `commit ${commit.slice(0, 7)}`,
    session !== undefined && `session ${session.slice(0, 8)}`,
  ].filter(Boolean);
  const where = source.filter(part => part !== quote).join(', ');
  return `  > ${plain(excerpt(withoutListMarker(quote), 300))}  ${colors.dim(plain(where))}`.trimEnd();
}
