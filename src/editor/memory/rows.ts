import * as vscode from 'vscode';
import { describeStanding, describeTally } from '../../app/data';
import type { StoreView } from '../../app/overview';
import type { Branch, RowFacts } from '../../app/overview/outline';
import type { Standing } from '../../app/types';
import { sum, uniqueBy } from '../../base/collections';
import { capitalized, plural } from '../../base/text';
import type { Folder } from '../session/folder';
import { openAt } from '../ui/places';
import { dotted, escapeMarkdown, markdown } from '../ui/text';
import { Collapsed, Expanded, icon, SEVERITIES, type Row } from '../ui/tree';
import { rowStyle } from './row-style';

/** What a command gets when it is run on a row of the Memory view. */
export interface MemorySubject {
  folder: Folder;
  store?: StoreView;
  branch?: Branch;
}
export type MemoryRow = Row<MemorySubject>;

const BRANCH_ICONS: Record<Branch['kind'], string> = {
  note: 'note',
  section: 'list-unordered',
  entry: 'circle-small-filled',
  cut: 'debug-stop',
  linked: 'references',
  unreached: 'debug-disconnect',
};
/** What is spent or repeated has its finding's icon. */
const STANDING_ICONS: Partial<Record<Standing, vscode.ThemeIcon>> = {
  holds: icon('check', 'testing.iconPassed'),
  false: icon('close', 'testing.iconFailed'),
  unknown: icon('question', 'disabledForeground'),
};
const LOADERS: Record<StoreView['loadedBy'], string> = {
  agent: 'Loaded by the agent',
  subagent: 'Loaded by a subagent',
  nobody: 'Loaded by nobody',
};

function storeIcon({ subagent, addedByUser, amongOtherFiles, holdsTopics, indexAtStart }: StoreView): string {
  if (subagent !== undefined) return 'hubot';
  if (addedByUser) return 'folder-library';
  if (indexAtStart) return 'database';
  if (holdsTopics) return 'repo';
  return amongOtherFiles ? 'book' : 'law';
}

export function storeRow(folder: Folder, store: StoreView, problemsOnly: boolean): MemoryRow {
  // Each mode has its own ids, so that each keeps its own folding.
  const id = JSON.stringify([folder.id, store.id, problemsOnly]);
  const subject = { folder, store };
  const unloaded = store.loadedBy === 'nobody';
  const size = store.budget?.summary ?? plural(store.noteCount, 'note');
  const tally = store.tally && describeTally(store.tally);
  // A narrow view shows only the start, and before any verdict the size says more.
  const figures =
    store.tally && store.tally.unchecked < sum(Object.values(store.tally)) ? [tally, size] : [size, tally];
  const description = dotted(unloaded && 'never loaded', store.unconfirmed && 'read-only', ...figures);
  return {
    id,
    subject,
    label: store.label,
    description,
    iconPath: icon(storeIcon(store)),
    resourceUri: rowStyle({ problems: store.problems, unloaded }),
    contextValue: present(['store', store.toConfirm.length > 0 && 'unconfirmed', tally && 'verifiable']).join(' '),
    tooltip: markdown(present([store.shownDir, size, tally, store.loading, ...store.remarks]).map(escapeMarkdown)),
    accessibilityInformation: spoken([store.label, description, LOADERS[store.loadedBy]], store.problems),
    collapsibleState: problemsOnly ? Expanded : Collapsed,
    children: () => [
      ...(problemsOnly ? [] : aboutStore(store)),
      ...cutRows(folder, store.outline),
      ...branchRows(store.outline, id, subject, problemsOnly),
    ],
  };
}

export function remarkRow(label: string): MemoryRow {
  return { label, tooltip: label, iconPath: icon('info') };
}

function aboutStore({ loadedBy, loading, remarks }: StoreView): MemoryRow[] {
  const eye = icon(loadedBy === 'nobody' ? 'eye-closed' : 'eye');
  return [
    { label: LOADERS[loadedBy], description: loading, tooltip: loading, iconPath: eye },
    ...remarks.map(remarkRow),
  ];
}

/** The cut's own row may lie far down, in a folded section. This one stands at the top, and leads there. */
function cutRows(folder: Folder, branches: Branch[]): MemoryRow[] {
  return branches.flatMap(branch => {
    const { kind, line = 1, children } = branch;
    if (kind === 'section' || kind === 'entry') return cutRows(folder, children);
    return kind === 'cut' ? branchRow(folder, { ...branch, label: `Cut at line ${line - 1}` }) : [];
  });
}

function branchRows(branches: Branch[], parentId: string, parent: MemorySubject, problemsOnly: boolean): MemoryRow[] {
  const twins = new Map<string, number>();
  return branches
    .filter(({ problems }) => problems > 0 || !problemsOnly)
    .map(branch => {
      const place = (twins.get(branch.label) ?? 0) + 1;
      twins.set(branch.label, place);
      const id = `${parentId}\n${branch.label}\n${place}`;
      const row = { ...branchRow(parent.folder, branch), id, subject: { ...parent, branch } };
      if (!branch.children.some(({ problems }) => problems > 0 || !problemsOnly)) return row;
      const children = (): MemoryRow[] => branchRows(branch.children, id, parent, problemsOnly);
      return { ...row, children, collapsibleState: problemsOnly ? Expanded : Collapsed };
    });
}

function branchRow(folder: Folder, branch: Branch): MemoryRow {
  const { kind, label, detail, file, line, unloaded, findings, problems, facts, tally, standing, why } = branch;
  const state = standing ? describeStanding(standing) : tally && describeTally(tally);
  const rules = new Set(findings.flatMap(({ rule }) => (rule === standing ? [] : rule)));
  const description = dotted(
    unloaded && 'never loaded',
    standing && state,
    ...rules,
    detail,
    ...(facts ? factsInBrief(facts) : []),
    tally && state,
  );
  const messages = findings.map(({ rule, message }) => `**${rule}**: ${escapeMarkdown(message)}`);
  return {
    label,
    description,
    iconPath: iconOf(branch),
    resourceUri: rowStyle({ problems, unloaded }),
    contextValue: present([kind, state && 'verifiable', ...(facts ? factsAsContext(facts) : [])]).join(' '),
    tooltip: markdown([
      escapeMarkdown(dotted(label, detail, unloaded && 'never loaded')),
      state && escapeMarkdown(`${capitalized(state)}. ${findings.length === 0 ? (why ?? '') : ''}`),
      facts && escapeMarkdown(factsInFull(facts)),
      ...messages,
    ]),
    accessibilityInformation: spoken([label, description, ...findings.map(({ message }) => message)], problems),
    command: file === undefined ? undefined : openAt(folder.uriOf(file), findings[0]?.line ?? line),
  };
}

function iconOf({ kind, facts, findings, standing }: Branch): vscode.ThemeIcon {
  const judged = standing && STANDING_ICONS[standing];
  if (judged && standing === 'false') return judged;
  const worst = Object.entries(SEVERITIES).find(([name]) => findings.some(({ severity }) => severity === name))?.[1];
  if (worst) return icon(worst.icon, worst.color);
  if (facts?.pinned) return icon('pinned');
  if (facts?.expires) return icon('calendar');
  return judged ?? icon(BRANCH_ICONS[kind], kind === 'cut' ? SEVERITIES.error.color : undefined);
}

function spoken(parts: string[], problems: number): vscode.AccessibilityInformation {
  return { label: [...parts, problems > 0 && plural(problems, 'problem')].filter(Boolean).join(', ') };
}

/** A store that serves several folders of the workspace, such as the user's own, is listed once. */
export function distinctStores(folders: readonly Folder[]): StoreView[] {
  const stores = folders.flatMap(({ overview }) => overview?.stores ?? []);
  return uniqueBy(stores, ({ kind, dir, label }) => `${kind} ${dir} ${label}`);
}

export function countProblems(folders: readonly Folder[]): number {
  return sum(distinctStores(folders).map(({ problems }) => problems));
}

const AUTHORS = { human: 'you', agent: 'the agent', tool: 'a tool' };

/** A row's pin, dates and source, in a few words. */
function factsInBrief({ pinned, expires, expired, source, lastUsed }: RowFacts): string[] {
  return present([
    pinned && 'pinned',
    expires && !pinned && `${expired ? 'ended' : 'until'} ${expires}`,
    source && `from ${AUTHORS[source.source]}`,
    lastUsed && `used ${lastUsed}`,
  ]);
}

/** For its tooltip. */
function factsInFull({ pinned, expires, expired, confirmed, source, lastUsed }: RowFacts): string {
  const session = source?.session === undefined ? '' : `, in session ${source.session.slice(0, 8)}`;
  return present([
    pinned && 'Pinned: it never expires, is never archived, and stays above the cut.',
    expires && !pinned && `It ${expired ? 'held' : 'holds'} until ${expires}.`,
    confirmed && `Confirmed on ${confirmed}.`,
    source && `From ${AUTHORS[source.source]}${session} (${source.confidence} confidence).`,
    lastUsed && `A session last read it on ${lastUsed}.`,
  ]).join(' ');
}

/** For the `when` clauses of its menu. */
function factsAsContext({ pinned, movable }: RowFacts): string[] {
  return present(['markable', pinned ? 'pinned' : 'loose', movable && 'movable']);
}

const present = (parts: (string | false | undefined)[]): string[] => parts.flatMap(part => part || []);
