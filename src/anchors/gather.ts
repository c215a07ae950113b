import { groupBy } from '../base/collections';
import type { Memory } from '../memory/types';
import { extensionOf } from '../repo/path-set';
import { absolutePath, type Repo } from '../repo/repo';
import { WorkingTree } from '../repo/working-tree';
import { findMentions } from './find/mentions';
import { readCode } from './present/code';
import { matchPath } from './present/paths';
import { declarationOf } from './present/symbols';
import type { Anchor } from './types';

/** The code that memory names, in the order of notes and lines. */
export async function gatherAnchors(repo: Repo, memory: Memory): Promise<Anchor[]> {
  const extensions = new Set([...repo.files.paths, ...repo.history.paths.paths].map(extensionOf).filter(Boolean));
  const notes = memory.stores.filter(store => store.scope === 'project').flatMap(store => store.notes);
  const noteFiles = new Set(notes.map(note => note.file));
  const mentions = notes.flatMap(note => findMentions(note, extension => extensions.has(extension)));
  const paths = new Map(mentions.map(each => [each, each.kind === 'path' ? matchPath(repo, repo.files, each) : []]));
  const byEntry = groupBy(mentions, ({ entry }) => entry);
  const nearby = (entry: Anchor['entry']): string[] => (byEntry.get(entry) ?? []).flatMap(m => paths.get(m) ?? []);
  const wanted = new Map<string, Set<string>>();
  for (const mention of mentions) {
    if (mention.kind !== 'symbol') continue;
    for (const name of mention.names)
      wanted.set(name, new Set([...(wanted.get(name) ?? []), ...nearby(mention.entry)]));
  }
  const code = await readCode(new WorkingTree(repo), wanted);
  return mentions.flatMap((mention): Anchor[] => {
    if (mention.kind === 'symbol') {
      const site = declarationOf(code, mention.names, new Set(nearby(mention.entry)));
      const target = site && { file: absolutePath(repo, site.path), symbol: mention.names.at(-1), line: site.line };
      return target ? [{ ...mention, state: 'live', target }] : [];
    }
    const [path, other] = paths.get(mention) ?? [];
    if (path === undefined || other !== undefined || noteFiles.has(absolutePath(repo, path))) return [];
    const target = { file: absolutePath(repo, path), isFolder: repo.files.hasFolder(path), line: mention.atLine };
    return [{ ...mention, state: 'live', target }];
  });
}
