import { PathSet } from './path-set';

/** The arguments of the `git log` whose output `History` reads. */
export const LOG_FORMAT = [
  '-z',
  '--raw',
  '--root',
  '--no-renames',
  '--no-abbrev',
  '--date-order',
  '--format=%x01%H %ct %as %P%x01%s',
];

export interface Commit {
  id: string;
  /** When it was committed, in milliseconds. */
  time: number;
  /** The author's own calendar day, `YYYY-MM-DD`. */
  date: string;
  subject: string;
  parents: string[];
  /** None for a merge: its changes are listed where they were made. */
  changes: FileChange[];
}

/** A rename is a deletion and an addition in one commit; `followRenames` pairs them. */
export interface FileChange {
  commit: Commit;
  path: string;
  kind: 'added' | 'modified' | 'deleted';
  /** The ids of the file's content, for `readBlobs`. */
  before?: string;
  after?: string;
}

/** A commit as messages cite it: `3f2a1c9, 2026-11-02`. */
export function citeCommit({ id, date }: Pick<Commit, 'id' | 'date'>): string {
  return `${id.slice(0, 7)}, ${date}`;
}

/** What happened to each path on the way to HEAD. Everything is listed newest first. Empty without git. */
export class History {
  readonly commits: Commit[] = [];
  readonly #byId = new Map<string, Commit>();
  readonly #byPath = new Map<string, FileChange[]>();
  readonly #ancestors = new Map<Commit, Set<Commit>>();
  #paths?: PathSet;

  constructor(log: string) {
    const fields = log.split('\0');
    for (let at = 0; at < fields.length - 1; at++) {
      const field = fields[at] ?? '';
      if (field.startsWith('\u0001')) this.#addCommit(field);
      else this.#addChange(field.trimStart(), fields[++at] ?? '');
    }
  }

  /** Every path that any commit had. */
  get paths(): PathSet {
    return (this.#paths ??= new PathSet([...this.#byPath.keys()]));
  }

  commit(id: string): Commit | undefined {
    return this.#byId.get(id);
  }

  changesOf(path: string): readonly FileChange[] {
    return this.#byPath.get(path) ?? [];
  }

  /** Whether `commit` had not yet happened at `moment`. Between two commits ancestry decides, since clocks may not. */
  isAfter(commit: Commit, moment: Moment): boolean {
    const then = moment.commit === undefined ? undefined : this.#byId.get(moment.commit);
    return then ? !this.#ancestorsOf(then).has(commit) : commit.time > moment.time;
  }

  /** The id of a file's content at that moment; nothing if there was no such file. */
  blobAt(path: string, moment: Moment): string | undefined {
    return this.changesOf(path).find(change => !this.isAfter(change.commit, moment))?.after;
  }

  #ancestorsOf(commit: Commit): Set<Commit> {
    let found = this.#ancestors.get(commit);
    if (found) return found;
    found = new Set([commit]);
    for (const { parents } of found) {
      for (const id of parents) found.add(this.#byId.get(id) ?? commit);
    }
    this.#ancestors.set(commit, found);
    return found;
  }

  #addCommit(header: string): void {
    const [, facts = '', subject = ''] = header.split('\u0001');
    const [id = '', seconds, date = '', ...parents] = facts.trim().split(' ');
    const commit = { id, time: Number(seconds) * 1000, date, subject, parents, changes: [] };
    this.commits.push(commit);
    this.#byId.set(id, commit);
  }

  /** `record` reads ":mode mode id id status". */
  #addChange(record: string, path: string): void {
    const commit = this.commits.at(-1);
    if (!commit) return;
    const [, , before, after, status] = record.split(' ');
    let change: FileChange = { commit, path, kind: 'modified', before, after };
    if (status === 'A') change = { commit, path, kind: 'added', before: undefined, after };
    if (status === 'D') change = { commit, path, kind: 'deleted', before, after: undefined };
    commit.changes.push(change);
    const earlier = this.#byPath.get(path);
    if (earlier) earlier.push(change);
    else this.#byPath.set(path, [change]);
  }
}

/** A point in the project's past: a time in milliseconds and, where known, the commit. */
export interface Moment {
  time: number;
  commit?: string;
}
