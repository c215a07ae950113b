/** The code as a reader may see it: tracked text files inside the checkout, with their secrets masked. */
import { remembering } from '../base/collections';
import { NightjarError } from '../base/errors';
import { decode, realPath } from '../base/files';
import { relativePosix } from '../base/paths';
import { maskSecrets } from '../base/secrets';
import { configGlobs } from '../project/config-globs';
import { records } from '../repo/git';
import { isUnder, PathSet } from '../repo/path-set';
import { absolutePath, type Repo } from '../repo/repo';
import { WorkingTree } from '../repo/working-tree';
import type { Snapshot } from '../snapshot/snapshot';

/** Files whose whole purpose is to hold credentials, whatever form those have. */
const CREDENTIALS = new RegExp(
  [
    String.raw`(?:^|/)\.(?:env(?:rc)?|dev\.vars)(?:$|[./_-])|\.env(?:\.[\w-]{1,20})?$`,
    String.raw`\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|asc|tfvars|tfstate)$`,
    String.raw`(?:^|/)(?:id_(?:rsa|dsa|ecdsa|ed25519)|\.(?:npmrc|netrc|pypirc|pgpass|htpasswd|git-credentials)$)`,
    String.raw`(?:^|/)\.(?:ssh|aws|gnupg)/|(?:^|/)\.?(?:credentials|secrets?)(?:\.(?:json|ya?ml|toml|ini|txt))?$`,
  ].join('|'),
  'i',
);

export const linesOf = (text: string): string[] => text.replace(/\r?\n$/, '').split(/\r?\n/);

export class TrackedCode {
  readonly tree: WorkingTree;
  /** Tells the paths that the project file excludes. */
  readonly isExcluded: (path: string) => boolean;
  readonly #untracked: ReadonlySet<string>;
  readonly #notes: ReadonlySet<string>;
  #files?: PathSet;

  constructor(
    readonly repo: Repo,
    notes: Snapshot['notes'],
  ) {
    const { checkout, config } = repo.project;
    this.tree = new WorkingTree(repo);
    this.isExcluded = configGlobs(config, 'exclude');
    this.#untracked = new Set(repo.untracked);
    const names = [...notes.values()].flatMap(({ note }) =>
      note.entries.length > 0 ? [note.file, note.realFile] : [],
    );
    this.#notes = new Set(names.map(file => relativePosix(checkout, file)));
  }

  /** The names that a reader may be told. */
  get files(): PathSet {
    const isListed = (path: string): boolean => !this.#untracked.has(path) && !this.isExcluded(path);
    return (this.#files ??= new PathSet(this.repo.files.paths.filter(isListed)));
  }

  isNote(path: string): boolean {
    return this.#notes.has(path);
  }

  /** The one file or folder that a reader's path can mean: spelt from the root, or by its end. The root is ''. */
  resolve(spelt: string): string | undefined {
    const path = spelt
      .trim()
      .replaceAll('\\', '/')
      .replace(/^\.(?:\/|$)|\/$/g, '');
    if (path === '' || this.files.has(path)) return path;
    const [only, other] = path.startsWith('/') ? [] : this.files.endingWith(path);
    return other === undefined ? only : undefined;
  }

  /** Why a reader may not see its text, in words that follow its name. */
  whyWithheld(path: string): string | undefined {
    if (!this.files.hasFile(path)) return 'is not a tracked file that may be read';
    if (CREDENTIALS.test(path)) return 'is never shown, since such files hold credentials';
    const file = absolutePath(this.repo, path);
    if (!this.repo.leftOutContent.has(path) && realPath(file) !== file) return 'is a link, and links are not followed';
    return this.#text(path) === undefined ? 'is not text, or is over 1 MB' : undefined;
  }

  /** Whether its text may be shown and is no memory, and so can be evidence. */
  isCode(path: string): boolean {
    return !this.isNote(path) && this.whyWithheld(path) === undefined;
  }

  readonly #text = remembering((path: string): string | undefined => {
    const content = this.tree.isRegular(path) ? this.tree.content(path) : undefined;
    return content && !content.includes(0) ? decode(content) : undefined;
  });

  /** For code's own comparisons. These are never shown. */
  readonly rawLines = remembering((path: string): string[] => linesOf(this.#text(path) ?? ''));

  /** None for a file that is withheld. The whole file is masked, since a piece may not show a secret for what it is. */
  readonly lines = remembering(async (path: string): Promise<string[]> =>
    this.whyWithheld(path) === undefined ? linesOf(await maskSecrets(this.#text(path) ?? '')) : [],
  );

  /** The files in `within`, withheld ones too but no notes, that may hold one of the texts. Read them to be sure. */
  async candidatesFor(texts: readonly string[], { within = '', ignoreCase = false } = {}): Promise<string[]> {
    const { git, files, blobIds } = this.repo;
    if (texts.length === 0) return [];
    const args = ['-z', '-l', '-I', '-F', ...(ignoreCase ? ['-i'] : []), '-f', '-'];
    const spellings = new Set(texts.flatMap(text => [text.normalize('NFC'), text.normalize('NFD')]));
    const found = await git?.('grep', args, { input: [...spellings].join('\n') });
    if (!found || found.failure !== undefined)
      throw new NoSearch(`Git cannot search the code. ${found?.failure ?? ''}`);
    // The editor reuses git's answers, and git does not search what is left out or untracked.
    const unsure = files.paths.filter(path => !blobIds.has(path) || this.repo.leftOutContent.has(path));
    return [...new Set([...records(found), ...unsure])].filter(
      path => files.hasFile(path) && !this.isNote(path) && (within === '' || isUnder(path, within)),
    );
  }
}

export class NoSearch extends NightjarError {}
