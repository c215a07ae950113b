import { gatherAnchors, type Anchored, type Anchoring } from '../anchors/gather';
import { gatherWrittenAt, type WrittenAt } from '../anchors/written';
import { dayOf } from '../base/dates';
import { collectingGaps, type Gap } from '../base/gaps';
import { isInside, relativePosix } from '../base/paths';
import { readGuards, type Guard } from '../guards/guard';
import { projectNotes } from '../memory/kinds';
import { expiriesIn, type Expiry } from '../memory/shelf-life';
import type { Memory, Note, Store } from '../memory/types';
import { configGlobs } from '../project/config-globs';
import type { Project } from '../project/project';
import { branchOffTrunk, type Branch } from '../repo/branch';
import { reusingProcesses } from '../repo/cat-file';
import { requestRepo, type RepoRequest } from '../repo/open';
import { isTracked, type Repo } from '../repo/repo';
import { historyDates } from '../state/line-dates';
import { gatherTraces } from '../transcripts/traces/traces';
import { coverageOf, type Coverage } from './coverage';
import { gatherLinks, withoutAbsentTargets, type Links } from './links';
import { withLocalPasswords } from './local-passwords';
import { findPairs, type Pairs } from './pairs/pairs';
import { originsFrom, type Origins } from './provenance';
import { gatherSecrets, type Secrets } from './secrets';

/** What rules and repairs may know. It is gathered in batches, before any of them runs. */
export interface Snapshot extends Coverage, Anchored {
  project: Project;
  /** `YYYY-MM-DD`. */
  today: string;
  memory: Memory;
  /** Every note with its store, by `Note.file`. */
  notes: ReadonlyMap<string, { note: Note; store: Store }>;
  /** The project file leaves this note out: it gets no findings, and tidy starts no proposal from it. */
  isIgnored: (file: string) => boolean;
  repo: Repo;
  writtenAt: WrittenAt;
  secrets: Secrets;
  origins: Origins;
  expiries: Expiry[];
  guards: Guard[];
  links: Links;
  pairs: Pairs;
  /** Set off the main line, where some memory serves every branch. */
  branch?: Branch;
  /** The result of one of the `gathers` that the snapshot was made with. */
  gathered: <Facts>(gather: Gather<Facts>) => Facts;
}

/** What is known when a rule starts to gather facts of its own. */
export interface Sources extends Pick<Snapshot, 'repo' | 'memory' | 'notes' | 'links' | 'writtenAt'> {
  /** The notes that describe this project, and so can be held against its code. */
  aboutProject: Note[];
  /** Still under way, so that a rule can do other work while git answers. */
  code: Anchoring & { branch?: Promise<Branch | undefined> };
}

export type Gather<Facts = unknown> = (sources: Sources) => Facts | Promise<Facts>;

export async function gatherSnapshot(
  project: Project,
  memory: Memory,
  request?: RepoRequest,
  gathers: readonly Gather[] = [],
): Promise<Snapshot> {
  const opening = request ?? (await requestRepo(project));
  const gaps: Gap[] = [];
  const evidence = await collectingGaps(gaps, () => gatherEvidence(project, memory, opening, gathers));
  return { ...evidence, ...(await coverageOf(evidence.repo, memory, gaps)) };
}

async function gatherEvidence(
  project: Project,
  memory: Memory,
  opening: RepoRequest,
  gathers: readonly Gather[],
): Promise<Omit<Snapshot, keyof Coverage>> {
  const notes = new Map(memory.stores.flatMap(store => store.notes.map(note => [note.file, { note, store }] as const)));
  const all = memory.stores.flatMap(store => store.notes);
  const gatherFromNotes = async (): Promise<[Pairs, Links, Secrets]> => [
    findPairs(memory),
    gatherLinks(project, memory),
    await gatherSecrets(project, all),
  ];
  // The notes need no history, and fill the time in which git reads it.
  const [[pairs, allLinks, secrets], repo] = await Promise.all([gatherFromNotes(), opening.repo]);
  const links = await withoutAbsentTargets(allLinks, repo);

  return reusingProcesses(repo.git, async () => {
    const writtenAt = await gatherWrittenAt(repo, all, [historyDates(project)]);
    const aboutProject = memory.stores.filter(store => isAboutProject(store, repo)).flatMap(projectNotes);
    const isOneBranch = aboutProject.every(note => isTracked(repo, note.realFile));
    const code = { ...gatherAnchors(repo, memory, writtenAt), branch: isOneBranch ? undefined : branchOffTrunk(repo) };
    const known = { repo, memory, notes, links, writtenAt };
    // Each waits for git now and then, and the others go on meanwhile.
    const [anchored, branch, gathered, traces] = await Promise.all([
      code.all,
      code.branch,
      runGathers(gathers, { ...known, aboutProject, code }),
      gatherTraces(project, memory),
    ]);
    return {
      ...known,
      ...anchored,
      branch,
      project,
      today: dayOf(project.surroundings.now()),
      isIgnored: ignoreTest(project, notes),
      pairs,
      secrets: { ...secrets, found: await withLocalPasswords(repo, secrets.found) },
      origins: originsFrom(traces),
      expiries: all.flatMap(expiriesIn),
      guards: readGuards(project).guards,
      gathered,
    };
  });
}

async function runGathers(gathers: readonly Gather[], sources: Sources): Promise<Snapshot['gathered']> {
  const results = [...new Set(gathers)].map(async gather => [gather, await gather(sources)] as const);
  const facts = new Map(await Promise.all(results));
  return <Facts>(gather: Gather<Facts>): Facts => {
    if (!facts.has(gather)) throw new Error(`This snapshot was made without ${gather.name}`);
    return facts.get(gather) as Facts;
  };
}

/** The note that a finding, an entry or any other place lies in. */
export function noteAt({ notes }: Pick<Snapshot, 'notes'>, { file }: { file: string }): { note: Note; store: Store } {
  const found = notes.get(file);
  if (!found) throw new Error(`${file} is not a note of this snapshot`);
  return found;
}

/** The user's own stores serve every project, and so do instructions in a folder above this one. */
export function isAboutProject({ scope, dir }: Store, { project }: Repo): boolean {
  return scope === 'project' && (dir === project.checkout || !isInside(dir, project.checkout));
}

/** A glob may be relative to the project or to the note's store. */
function ignoreTest(
  { config, checkout }: Project,
  notes: ReadonlyMap<string, { store: Store }>,
): (file: string) => boolean {
  if (config.ignore.length === 0) return () => false;
  const matches = configGlobs(config, 'ignore');
  return file =>
    [checkout, notes.get(file)?.store.dir].some(dir => dir !== undefined && matches(relativePosix(dir, file)));
}
