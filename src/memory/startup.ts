import { displayPath, type Project } from '../project/project';
import { countedLines, joinLines } from './budget';
import type { Memory, Note, Store } from './types';

export interface LoadedFile {
  file: string;
  text: string;
  lines: number;
  /** In UTF-16 units. */
  size: number;
  /** How many lines of an index the agent never gets. */
  linesCut: number;
}

/** What the agent is given at the start of a session, in its order. A subagent also gets its own index. */
export function loadedAtStart(project: Project, { stores }: Memory, subagent?: string): LoadedFile[] {
  const rank = ({ kind, scope, dir }: Store, note: Note): number => {
    if (scope === 'user' && kind !== 'agent') return dir === project.agentDir ? 0 : kind === 'rules' ? 1 : 2;
    if (kind === 'instructions') return (note.importedBy ?? note.file).endsWith('CLAUDE.local.md') ? 5 : 3;
    return kind === 'rules' ? 4 : kind === 'auto' ? 6 : 7;
  };
  const isGiven = ({ kind, loadedBy, agent }: Store): boolean =>
    kind === 'agent'
      ? loadedBy === 'subagent' && agent === subagent
      : loadedBy === 'agent' && ['auto', 'instructions', 'rules'].includes(kind);
  return stores
    .filter(isGiven)
    .flatMap(store =>
      store.notes
        .filter(note => note.role !== 'topic' && !note.deferred && !note.unreadable)
        .map(note => ({ store, note })),
    )
    .sort((a, b) => rank(a.store, a.note) - rank(b.store, b.note))
    .map(({ store: { index }, note }) => {
      const budget = index?.note === note ? index.budget : undefined;
      const text = budget?.loadedText ?? joinLines(countedLines(note.text));
      const lines = text === '' ? 0 : text.split('\n').length;
      return { file: note.file, text, lines, size: text.length, linesCut: budget ? budget.lines - lines : 0 };
    });
}

/** The start-up text as one document: a table of sizes, then each file. */
export function renderLoaded(project: Project, files: readonly LoadedFile[]): string {
  if (files.length === 0) return 'The agent loads nothing at the start of a session in this project.\n';
  const row = (size: number, lines: number, name: string): string =>
    `${(size / 1000).toFixed(1).padStart(7)} KB ${String(lines).padStart(6)} lines  ${name}`;
  const total = (key: 'size' | 'lines'): number => files.reduce((sum, file) => sum + file[key], 0);
  return [
    'What the agent loads at the start of a session (1 KB is 1,000 UTF-16 units)',
    '',
    ...files.map(({ size, lines, file }) => row(size, lines, displayPath(project, file))),
    row(total('size'), total('lines'), 'in all'),
    ...files.flatMap(({ file, text, linesCut }) => [
      '',
      `======== ${displayPath(project, file)} ========`,
      '',
      text,
      ...(linesCut > 0 ? ['', `======== cut here: ${linesCut} more lines never load ========`] : []),
    ]),
    '',
  ].join('\n');
}
