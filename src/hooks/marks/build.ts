/** Asks git which lines belong to commits with trailers. A file is blamed again only when a commit has changed it. */
import path from 'node:path';
import { groupBy } from '../../base/collections';
import { NightjarError } from '../../base/errors';
import { isFile, readText } from '../../base/files';
import { contentId } from '../../base/hash';
import { maskSecrets } from '../../base/secrets';
import type { Site } from '../../project/project';
import { sweep } from '../../project/records';
import { writeStateFile } from '../../project/stored';
import { openGit, records, type Git } from '../../repo/git';
import { headFiles } from '../../repo/head';
import { History } from '../../repo/history';
import { LOG_FORMAT } from '../../repo/log';
import { MARKS_INDEX, type FileMarks, type Mark, type MarksIndex } from '../index/contents';
import { cacheName, serialise, stampsOf } from '../index/file';
import { fingerprintsOf } from './fingerprints';
import { TRAILER_KEYS, trailersIn } from './trailers';

const FILES_FOLDER = 'marked-files';
const KEPT_DAYS = 30;
const MAX_COMMITS = 30_000;
/** For blaming ahead of need, newest first. A file that is left over is blamed when it is first edited. */
const HEAD_START_MS = 1500;
const WITH_TRAILERS = ['--basic-regexp', '-i', ...TRAILER_KEYS.map(key => `--grep=^${key}:`)];

export async function buildMarksIndex(site: Site): Promise<MarksIndex> {
  const git = gitOf(site);
  const sources = stampsOf(await headFiles(site.checkout, git));
  const head = (await git('rev-parse', ['--verify', '--quiet', 'HEAD'])).stdout.trim();
  const index = { sources, head, files: head === '' ? {} : await reachedFiles(git, head) };
  sweep(site, cacheName(site, FILES_FOLDER), KEPT_DAYS);
  writeStateFile(site, cacheName(site, MARKS_INDEX), serialise(index));
  return index;
}

export async function blameAhead(site: Site, { head, files }: Omit<MarksIndex, 'sources'>): Promise<void> {
  const deadline = performance.now() + HEAD_START_MS;
  for (const [file, stored] of Object.entries(files)) {
    if (performance.now() > deadline) return;
    if (!isFile(path.join(site.stateDir, cacheName(site, stored)))) await buildFileMarks(site, head, file, stored);
  }
}

export async function buildFileMarks(
  site: Site,
  head: string,
  file: string,
  stored: string,
): Promise<FileMarks['marks']> {
  const git = gitOf(site);
  const blame = await git('blame', ['--porcelain', '-w', '-M', '-C', head, '--', file]);
  if (!blame.ok) return [];
  const lines = linesOfBlame(blame.stdout);
  // The oldest commit of a shallow clone is blamed for all that came before it.
  const cutOff = readText(path.join(site.gitDir ?? '', 'shallow')) ?? '';
  const commits = [...new Set(lines.map(({ commit }) => commit))].filter(commit => !cutOff.includes(commit));
  const printed = fingerprintsOf(lines.map(({ text }) => text)).flatMap((prints, at) =>
    prints.map(print => ({ print, commit: lines[at]?.commit })),
  );
  // A fingerprint that lines of several commits share identifies none of them.
  const unique = [...groupBy(printed, ({ print }) => print).values()].filter(group =>
    group.every(({ commit }) => commit === group[0].commit),
  );
  const byCommit = groupBy(unique, ([{ commit }]) => commit);
  const marks = (await readMarks(git, commits)).map(mark => ({
    ...mark,
    prints: byCommit.get(mark.commit)?.map(([{ print }]) => print) ?? [],
  }));
  writeStateFile(site, cacheName(site, stored), serialise({ marks }));
  return marks;
}

function gitOf(site: Site): Git {
  const git = openGit(site);
  if (!git) throw new NightjarError('Trailers are read only in a trusted git repository.');
  return git;
}

/** The files that a commit with trailers changed, and those to which a later commit may have moved their lines. */
async function reachedFiles(git: Git, head: string): Promise<MarksIndex['files']> {
  const listed = await git('log', ['-z', '--date-order', '--format=%H', ...WITH_TRAILERS, head, '--']);
  if (!listed.ok) throw new NightjarError('git could not read the history.');
  const marked = new Set(records(listed));
  const oldest = [...marked].at(-1);
  if (oldest === undefined) return {};
  const since = [...LOG_FORMAT, `--max-count=${MAX_COMMITS}`, head, '--not', `${oldest}^@`, '--'];
  const history = new History(Buffer.from((await git('log', since)).stdout));

  const reached = new Set<string>();
  for (const { id, changes } of history.commits.toReversed()) {
    if (!marked.has(id) && !changes.some(change => reached.has(change.path))) continue;
    for (const change of changes) {
      // Adding it again makes it the newest.
      reached.delete(change.path);
      reached.add(change.path);
    }
  }
  const versions = [...reached].reverse().flatMap(file => {
    const changes = history.changesOf(file);
    const commits = changes.map(({ commit }) => commit.id);
    return changes[0]?.kind === 'deleted' ? [] : [[file, `${FILES_FOLDER}/${contentId(file, commits)}`] as const];
  });
  return Object.fromEntries(versions);
}

/** Each line of the file follows a tab, some way after a header that starts with its commit. */
function linesOfBlame(porcelain: string): { commit: string; text: string }[] {
  let commit = '';
  return porcelain.split('\n').flatMap(line => {
    if (line.startsWith('\t')) return { commit, text: line.slice(1) };
    commit = /^[\da-f]{40,64}(?= \d)/.exec(line)?.[0] ?? commit;
    return [];
  });
}

/** Newest first. */
async function readMarks(git: Git, commits: string[]): Promise<Mark[]> {
  if (commits.length === 0) return [];
  const options = ['-z', '--no-walk', '--stdin', '--format=%H %as %B', ...WITH_TRAILERS];
  const marks = records(await git('log', options, { input: commits.join('\n') })).map(async record => {
    const [commit = '', date = ''] = record.split(' ', 2);
    const message = await maskSecrets(record.slice(`${commit} ${date} `.length));
    return { commit, date, subject: message.split('\n', 1)[0] ?? '', trailers: trailersIn(message) };
  });
  return (await Promise.all(marks)).filter(({ trailers }) => trailers.length > 0);
}
