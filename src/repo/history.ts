import { remembering } from '../base/collections';
import { PathSet } from './path-set';

export interface Commit {
  id: string;
  /** When it was committed, in milliseconds. */
  time: number;
  /** The author's own calendar day, `YYYY-MM-DD`. */
  date: string;
  subject: string;
  parents: string[];
  /** In `History.commits`. */
  position: number;
  /** None for a merge: its changes are listed where they were made. */
  changes: FileChange[];
}

/** Of ":mode mode ", which stands before the two ids of a change. */
const MODES_LENGTH = 15;

/**
 * A rename is a deletion and an addition in one commit; `followRenames` pairs them. A large project has half a million
 * changes, so their ids stay in the log until they are asked for.
 */
export class FileChange {
  /** `log` reads ":mode mode id id status" from `start`. */
  constructor(
    readonly commit: Commit,
    readonly path: string,
    private readonly log: string,
    private readonly start: number,
  ) {}

  get kind(): 'added' | 'modified' | 'deleted' {
    const status = this.log[this.offsetOf(2)];
    return status === 'A' ? 'added' : status === 'D' ? 'deleted' : 'modified';
  }

  /** The ids of the file's content, for `readBlobs`. */
  get before(): string | undefined {
    return this.kind === 'added' ? undefined : this.log.slice(this.offsetOf(0), this.offsetOf(1) - 1);
  }

  get after(): string | undefined {
    return this.kind === 'deleted' ? undefined : this.log.slice(this.offsetOf(1), this.offsetOf(2) - 1);
  }

  /** Of a field after the modes. */
  private offsetOf(field: number): number {
    return this.start + MODES_LENGTH + field * (this.commit.id.length + 1);
  }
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
  #paths?: PathSet;

  /** `bytes` are from `readLog`. */
  constructor(bytes: Buffer = Buffer.alloc(0)) {
    // A string is searched and cut several times faster than a buffer, and in Latin-1 the two have the same offsets.
    const log = bytes.toString('latin1');
    for (let at = 0, end = log.indexOf('\0'); end >= 0; at = end + 1, end = log.indexOf('\0', at)) {
      const commit = this.commits.at(-1);
      if (log[at] === '\u0001' || !commit) {
        this.#addCommit(bytes.toString('utf8', at, end));
        continue;
      }
      const pathStart = end + 1;
      end = log.indexOf('\0', pathStart);
      if (end < 0) break;
      const path = bytes.toString('utf8', pathStart, end);
      const later = this.#byPath.get(path);
      // All changes to a path share one string.
      const change = new FileChange(commit, later?.[0]?.path ?? path, log, log[at] === '\n' ? at + 1 : at);
      commit.changes.push(change);
      if (later) later.push(change);
      else this.#byPath.set(path, [change]);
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

  wasChangedSince(path: string, time: number): boolean {
    return this.changesOf(path).some(({ commit }) => commit.time >= time);
  }

  /** Whether `commit` had not yet happened at `moment`. Between two commits ancestry decides, since clocks may not. */
  isAfter(commit: Commit, moment: Moment): boolean {
    const then = moment.commit === undefined ? undefined : this.#byId.get(moment.commit);
    return then ? this.#ancestorsOf(then)[commit.position] === 0 : commit.time > moment.time;
  }

  /** The id of a file's content at that moment; nothing if there was no such file. */
  blobAt(path: string, moment: Moment): string | undefined {
    return this.changesOf(path).find(change => !this.isAfter(change.commit, moment))?.after;
  }

  readonly #parentsOf = remembering(({ parents }: Commit) => parents.flatMap(id => this.#byId.get(id) ?? []));

  /** A 1 at the position of the commit, and of each that leads to it. */
  readonly #ancestorsOf = remembering((commit: Commit): Uint8Array => {
    const found = new Uint8Array(this.commits.length);
    const open = [commit];
    for (let next = open.pop(); next; next = open.pop()) {
      if (found[next.position] === 0) open.push(...this.#parentsOf(next));
      found[next.position] = 1;
    }
    return found;
  });

  #addCommit(header: string): void {
    const [, facts = '', subject = ''] = header.split('\u0001');
    const [id = '', seconds, date = '', ...parents] = facts.trim().split(' ');
    const [time, position] = [Number(seconds) * 1000, this.commits.length];
    const commit = { id, time, date, subject, parents, position, changes: [] };
    this.commits.push(commit);
    this.#byId.set(id, commit);
  }
}

export const momentOf = ({ time, id }: Commit): Moment => ({ time, commit: id });

/** A point in the project's past: a time in milliseconds and, where known, the commit. */
export interface Moment {
  time: number;
  commit?: string;
}
