import { remembering } from '../base/collections';
import { PathSet } from './path-set';

export class Commit {
  readonly id: string;
  /** When it was committed, in milliseconds. */
  readonly time: number;
  /** The author's own calendar day, `YYYY-MM-DD`. */
  readonly date: string;
  readonly subject: string;
  readonly parents: string[];
  readonly #readChanges: () => FileChange[];
  #changes?: FileChange[];

  /** `position` is in `History.commits`. */
  constructor(
    header: string,
    readonly position: number,
    readChanges: () => FileChange[],
  ) {
    const [, facts = '', subject = ''] = header.split('\u0001');
    const [id = '', seconds, date = '', ...parents] = facts.trim().split(' ');
    [this.id, this.time, this.date, this.subject, this.parents] = [id, Number(seconds) * 1000, date, subject, parents];
    this.#readChanges = readChanges;
  }

  /** None for a merge: its changes are listed where they were made. */
  get changes(): readonly FileChange[] {
    return (this.#changes ??= this.#readChanges());
  }
}

const [START_OF_COMMIT, LINE_FEED, ADDED, DELETED] = Buffer.from('\u0001\nAD');
/** Of ":mode mode ", which stands before the two ids of a change. */
const MODES_LENGTH = 15;

/**
 * A rename is a deletion and an addition in one commit; `followRenames` pairs them. A large project has half a million
 * changes, so a change and its ids stay in the log until they are asked for.
 */
export class FileChange {
  /** `log` reads ":mode mode id id status" from `start` to `end`. */
  constructor(
    readonly commit: Commit,
    readonly path: string,
    private readonly log: Buffer,
    private readonly start: number,
    private readonly end: number,
  ) {}

  get kind(): 'added' | 'modified' | 'deleted' {
    const status = this.log[this.end - 1];
    return status === ADDED ? 'added' : status === DELETED ? 'deleted' : 'modified';
  }

  /** The ids of the file's content, for `readBlobs`. */
  get before(): string | undefined {
    return this.kind === 'added' ? undefined : this.idAt(this.start + MODES_LENGTH);
  }

  get after(): string | undefined {
    return this.kind === 'deleted' ? undefined : this.idAt(this.start + MODES_LENGTH + this.commit.id.length + 1);
  }

  private idAt(offset: number): string {
    return this.log.toString('latin1', offset, offset + this.commit.id.length);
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
  readonly #log: Buffer;
  /** Where in the log each commit's changes start, and each change to a path. */
  readonly #commitStarts: number[] = [];
  readonly #startsByPath = new Map<string, number[]>();
  readonly #byPath = new Map<string, FileChange[]>();
  #paths?: PathSet;

  /** `log` is from `readLog`. */
  constructor(log: Buffer = Buffer.alloc(0)) {
    this.#log = log;
    for (let at = 0, end = log.indexOf(0); end >= 0; at = end + 1, end = log.indexOf(0, at)) {
      if (log[at] === START_OF_COMMIT) {
        this.#addCommit(log.toString('utf8', at, end), end + 1);
        continue;
      }
      const pathEnd = log.indexOf(0, end + 1);
      if (pathEnd < 0) break;
      const path = log.toString('utf8', end + 1, pathEnd);
      const starts = this.#startsByPath.get(path);
      if (starts) starts.push(at);
      else this.#startsByPath.set(path, [at]);
      end = pathEnd;
    }
  }

  /** Every path that any commit had. */
  get paths(): PathSet {
    return (this.#paths ??= new PathSet([...this.#startsByPath.keys()]));
  }

  commit(id: string): Commit | undefined {
    return this.#byId.get(id);
  }

  changesOf(path: string): readonly FileChange[] {
    const changes = this.#byPath.get(path) ?? this.#startsByPath.get(path)?.map(start => this.#changeAt(start, path));
    if (changes) this.#byPath.set(path, changes);
    return changes ?? [];
  }

  /** The paths that have had any of these contents. */
  pathsOfBlobs(ids: ReadonlySet<string>): string[] {
    return [...this.#startsByPath].flatMap(([path, starts]) => {
      const changes = starts.map(start => this.#changeAt(start, path));
      return changes.some(({ before = '', after = '' }) => ids.has(before) || ids.has(after)) ? path : [];
    });
  }

  wasChangedSince(path: string, time: number): boolean {
    return this.#startsByPath.get(path)?.some(start => this.#commitAt(start).time >= time) ?? false;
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

  #addCommit(header: string, start: number): void {
    const commit = new Commit(header, this.commits.length, () => this.#changesFrom(start));
    this.#commitStarts.push(start);
    this.commits.push(commit);
    this.#byId.set(commit.id, commit);
  }

  #changesFrom(first: number): FileChange[] {
    const log = this.#log;
    const changes: FileChange[] = [];
    for (let at = first; log[at] !== START_OF_COMMIT;) {
      const end = log.indexOf(0, at);
      const pathEnd = end < 0 ? -1 : log.indexOf(0, end + 1);
      if (pathEnd < 0) break;
      const path = log.toString('utf8', end + 1, pathEnd);
      // The same object as `changesOf` gives, so that the two can be compared.
      changes.push(this.changesOf(path)[this.#startsByPath.get(path)?.indexOf(at) ?? 0] as FileChange);
      at = pathEnd + 1;
    }
    return changes;
  }

  #changeAt(place: number, path: string): FileChange {
    const start = this.#log[place] === LINE_FEED ? place + 1 : place;
    return new FileChange(this.#commitAt(place), path, this.#log, start, this.#log.indexOf(0, start));
  }

  #commitAt(place: number): Commit {
    let [low, high] = [0, this.commits.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.#commitStarts[middle] ?? 0) <= place) low = middle;
      else high = middle - 1;
    }
    return this.commits[low] as Commit;
  }
}

export const momentOf = ({ time, id }: Commit): Moment => ({ time, commit: id });

/** A point in the project's past: a time in milliseconds and, where known, the commit. */
export interface Moment {
  time: number;
  commit?: string;
}
