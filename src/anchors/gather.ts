import { groupBy } from '../base/collections';
import { noteGap } from '../base/gaps';
import { isInstruction, projectNotes } from '../memory/kinds';
import type { Memory, Store } from '../memory/types';
import { absolutePath, type Repo } from '../repo/repo';
import { WorkingTree } from '../repo/working-tree';
import { withConfirmations } from './confirmations';
import { findMentions } from './find/mentions';
import { isDistinctive } from './find/symbols';
import { findDrift } from './past/drift';
import { findDeadGlobs } from './past/globs';
import { resolveMissingPaths } from './past/paths';
import { findRelocations } from './past/relocation';
import { findRewrites } from './past/rewritten';
import { resolveMissingSymbols, type MissingName } from './past/symbols';
import type { Leads } from './past/versions';
import { declarationOf, readCode, type Code } from './present/code';
import { largeCode } from './present/files-with-name';
import { findUnlisted, matchPath } from './present/paths';
import { withUnsearchedCode } from './present/unsearched';
import type { Anchor, Mention, PathMention, Resolution, SymbolMention } from './types';
import type { WrittenAt } from './written';

type Matches = ReadonlyMap<PathMention, string[]>;
type Nearby = (symbol: SymbolMention) => Set<string>;

export interface Anchored {
  /** In the order of notes and lines. Words that the repository knows nothing of are left out. */
  anchors: Anchor[];
  /** The likeliest of the files that have a symbol which memory names. */
  filesWith: (name: string) => string[];
}

export async function gatherAnchors(repo: Repo, memory: Memory, writtenAt: WrittenAt): Promise<Anchored> {
  const { mentions, matches, symbols } = matchMentions(repo, memory);
  const tree = new WorkingTree(repo);
  const { code, live, missing } = await locateSymbols(tree, symbols, matches);
  const noteFiles = new Set(memory.stores.flatMap(store => store.notes.map(note => note.file)));
  const anchorsOf = (...answers: ReadonlyMap<Mention, Resolution>[]): Map<Mention, Anchor> => {
    const anchors = new Map<Mention, Anchor>();
    for (const mention of mentions) {
      const resolution = answers.find(each => each.has(mention))?.get(mention);
      if (resolution && (resolution.cause ?? !noteFiles.has(resolution.target?.file ?? '')))
        anchors.set(mention, Object.assign({}, mention, resolution));
    }
    return anchors;
  };

  // The search for lost symbols waits longest for git, and the rest needs none of its answers.
  const [lost, found] = await Promise.all([
    resolveMissingSymbols(tree, missing, writtenAt).then(anchorsOf),
    resolvePaths(repo, memory, matches, writtenAt).then(paths => revise(tree, anchorsOf(paths, live), writtenAt)),
  ]);
  const resolved = mentions.flatMap(mention => lost.get(mention) ?? found.get(mention) ?? []);
  const anchors = await withUnsearchedCode(tree, resolved, writtenAt);
  const filesWith = (name: string): string[] => code.get(name)?.sites.map(({ path }) => path) ?? [];
  return { anchors: withConfirmations(repo.project, anchors), filesWith };
}

/** Adds what has happened to the code at each anchor since its line was written. */
async function revise(
  tree: WorkingTree,
  found: Map<Mention, Anchor>,
  writtenAt: WrittenAt,
): Promise<Map<Mention, Anchor>> {
  const anchors = [...found.values()];
  const revisions = await Promise.all(
    [findRelocations, findDrift, findRewrites].map(find => find(tree, anchors, writtenAt)),
  );
  for (const anchor of anchors) Object.assign(anchor, revisions.find(each => each.has(anchor))?.get(anchor));
  return found;
}

/** Searches today's code, which needs no history, so that `gatherAnchors` finds those answers in the cache. */
export async function readCodeAhead(repo: Repo, memory: Memory): Promise<void> {
  const { matches, symbols } = matchMentions(repo, memory);
  await readCode(new WorkingTree(repo), filesByName(symbols, nearbyFiles(matches)));
}

function matchMentions(
  repo: Repo,
  memory: Memory,
): { mentions: Mention[]; matches: Matches; symbols: SymbolMention[] } {
  const mentions = mentionsIn(repo, memory.stores);
  const matches = new Map(
    mentions.filter(each => each.kind === 'path').map(each => [each, matchPath(repo, repo.files, each)]),
  );
  return { mentions, matches, symbols: mentions.filter(each => each.kind === 'symbol') };
}

function mentionsIn({ files, history }: Repo, stores: readonly Store[]): Mention[] {
  return stores
    .flatMap(projectNotes)
    .flatMap(note =>
      findMentions(note, extension => files.hasExtension(extension) || history.paths.hasExtension(extension)),
    );
}

async function resolvePaths(
  repo: Repo,
  memory: Memory,
  matches: Matches,
  writtenAt: WrittenAt,
): Promise<Map<PathMention, Resolution>> {
  const live = new Map<PathMention, Resolution>();
  for (const [mention, [path, other]] of matches) {
    if (mention.path === '') continue;
    const found = path === undefined ? findUnlisted(repo, mention) : { path, isFolder: repo.files.hasFolder(path) };
    if (!found) continue;
    const target = { file: absolutePath(repo, found.path), isFolder: found.isFolder, line: mention.atLine };
    live.set(mention, other === undefined ? { state: 'live', target } : { state: 'live' });
  }
  const missing = [...matches.keys()].filter(mention => mention.path !== '' && !live.has(mention));
  const instructions = new Set(
    memory.stores.flatMap(({ notes }) => notes.filter(isInstruction).map(({ file }) => file)),
  );
  const [globs, lost] = await Promise.all([
    findDeadGlobs(repo, [...matches.keys()]),
    resolveMissingPaths(repo, missing, instructions, writtenAt),
  ]);
  return new Map([...live, ...globs, ...lost]);
}

/** The files that a symbol's entry names. */
function nearbyFiles(matches: Matches): Nearby {
  const pathsByEntry = groupBy(matches.keys(), ({ entry }) => entry);
  return ({ entry, home }) =>
    new Set((home ? [home] : (pathsByEntry.get(entry) ?? [])).flatMap(each => matches.get(each) ?? []));
}

/** The paths, of any time, that a symbol's entry names, and those that its note does. */
function namedPlaces(repo: Repo, matches: Matches): (symbol: SymbolMention) => Leads['places'] {
  const byNote = groupBy(matches.keys(), ({ file }) => file);
  const pathsOf = (mentions: PathMention[]): string[] => [
    ...new Set(mentions.flatMap(mention => matchPath(repo, repo.history.paths, mention))),
  ];
  return ({ file, entry }) => {
    const inNote = byNote.get(file) ?? [];
    return [pathsOf(inNote.filter(each => each.entry === entry)), pathsOf(inNote)];
  };
}

function filesByName(symbols: readonly SymbolMention[], nearby: Nearby): Map<string, Set<string>> {
  const wanted = new Map<string, Set<string>>();
  for (const symbol of symbols) {
    for (const name of symbol.names) wanted.set(name, new Set([...(wanted.get(name) ?? []), ...nearby(symbol)]));
  }
  return wanted;
}

async function locateSymbols(
  tree: WorkingTree,
  symbols: readonly SymbolMention[],
  matches: Matches,
): Promise<{ code: Code; live: Map<SymbolMention, Resolution>; missing: MissingName[] }> {
  const { repo } = tree;
  const nearby = nearbyFiles(matches);
  const code = await readCode(tree, filesByName(symbols, nearby));

  const placesAround = namedPlaces(repo, matches);
  const live = new Map<SymbolMention, Resolution>();
  const missing = symbols.flatMap(mention => {
    const absent = mention.names.filter(name => !code.get(name)?.inUse);
    const site = absent.length === 0 ? declarationOf(code, mention.names, nearby(mention)) : undefined;
    const target = site && { file: absolutePath(repo, site.path), symbol: mention.names.at(-1), line: site.line };
    // A plain word in bold is mostly a label, whatever the code declares.
    if (target && (mention.form !== 'bold' || mention.names.some(isDistinctive)))
      live.set(mention, { state: 'live', target });
    return absent.map(name => ({ mention, name, places: () => placesAround(mention) }));
  });
  // A name that has left such a file is never found there.
  for (const file of missing.length > 0 ? largeCode(tree) : []) {
    if (repo.history.changesOf(file).length > 1) noteGap(file, 'large');
  }
  return { code, live, missing };
}
