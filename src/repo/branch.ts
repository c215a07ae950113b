/** Whether the checkout is on the project's main line, and what the main line has instead. */
import { stat } from '../base/files';
import { splitLines } from '../base/text';
import { idsAt, readBlobs } from './blobs';
import { absolutePath, type Repo } from './repo';
import { WorkingTree } from './working-tree';

/** In order, for a clone whose remote does not name its default branch. */
const TRUNK_NAMES = ['main', 'master', 'trunk', 'develop'];

/** A checkout that is not on the main line. */
export interface Branch {
  /** Absent where HEAD is detached. */
  name?: string;
  trunk: { name: string; id: string };
}

/** A file or folder, or some text in a file, on whose presence or absence a fact rests. */
export interface Premise {
  path: string;
  text?: string;
}

/** Nothing on the main line, and where none can be told. */
export async function branchOffTrunk({ git }: Repo): Promise<Branch | undefined> {
  const remote = ['HEAD', ...TRUNK_NAMES].map(name => `refs/remotes/origin/${name}`);
  const format = '--format=%(HEAD)%(objectname) %(refname) %(symref)';
  const listing = await git?.('for-each-ref', ['--sort=-committerdate', format, 'refs/heads', ...remote]);
  const refs = splitLines(listing?.stdout ?? '').map(line => {
    const [id = '', ref = '', target = ''] = line.slice(1).split(' ');
    const name = (target || ref).replace(/^refs\/(?:heads|remotes\/origin)\//, '');
    return { id, name, isDefault: target !== '', isCurrent: line.startsWith('*') };
  });
  const trunkName =
    refs.find(ref => ref.isDefault)?.name ?? TRUNK_NAMES.find(name => refs.some(ref => ref.name === name));
  const name = refs.find(ref => ref.isCurrent)?.name;
  // Of a local branch and its remote twin, the newer.
  const trunk = refs.find(ref => ref.name === trunkName);
  return !trunk || name === trunk.name ? undefined : { name, trunk };
}

/** The premises that are one way in the working tree and the other way on the main line. */
export async function otherwiseOnTrunk(repo: Repo, { trunk }: Branch, premises: Premise[]): Promise<Set<Premise>> {
  const paths = [...new Set(premises.map(({ path }) => path))].filter(path => !path.includes('\n'));
  if (!repo.git || paths.length === 0) return new Set();
  const found = await idsAt(
    repo,
    paths.map(path => `${trunk.id}:${path}`),
  );
  const ids = new Map(paths.map(path => [path, found.get(`${trunk.id}:${path}`)]));
  const toRead = premises.flatMap(({ path, text }) => (text === undefined ? [] : (ids.get(path) ?? [])));
  const texts = await readBlobs(repo, toRead);

  const tree = new WorkingTree(repo);
  const differs = ({ path, text }: Premise): boolean => {
    const id = ids.get(path);
    if (text === undefined)
      return (id !== undefined) !== (repo.files.has(path) || stat(absolutePath(repo, path)) !== undefined);
    // Another version that cannot be read may well differ.
    if (id !== undefined && !texts.has(id)) return id !== repo.blobIds.get(path);
    return (texts.get(id ?? '') ?? '').includes(text) !== tree.text(path).includes(text);
  };
  return new Set(premises.filter(differs));
}
