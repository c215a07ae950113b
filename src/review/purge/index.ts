/** Takes leaked secrets out of everything that Nightjar has stored. It cannot be undone, and leaves memory alone. */
import path from 'node:path';
import { byteSpellings } from '../../base/bytes';
import { uniqueBy } from '../../base/collections';
import { NightjarError } from '../../base/errors';
import { listFolder } from '../../base/files';
import { MASK, secretParts } from '../../base/secrets';
import { concealingInBytes, secretsIn } from '../../base/secrets/conceal';
import { isDistinctive } from '../../base/secrets/shapes';
import { plural, splitLines } from '../../base/text';
import { allNotes } from '../../memory/kinds';
import type { Memory } from '../../memory/types';
import type { Project } from '../../project/project';
import { withLock } from '../../state/lock';
import { hasIntent } from '../../state/staged';
import { recover } from '../writer/recover';
import { holdsSecret, purgeFolder, storedTexts, type Mask } from './folder';

export interface Purged {
  secrets: number;
  /** How many stored files were rewritten. */
  files: number;
  /** Notes and guards that still hold one. Until they are mended, history will record it again. */
  stillIn: string[];
  /** One is also part of a path or an id, which stays whole. */
  inPaths: boolean;
  /** Why a project's folder was left as it is, one sentence each. */
  failed: string[];
}

/** Anything shorter would also hit ordinary words. */
const SHORTEST_SECRET = 6;
const SHORTEST_EXCERPT = 8;

/** Without `text`, it takes every credential that the `secret` rule would know. */
export async function purge(project: Project, memory: Memory, text?: string): Promise<Purged> {
  recover(project);
  // A note of the user's own, such as their CLAUDE.md, is in the history of every project.
  const projects = path.dirname(project.stateDir);
  const owners = listFolder(projects)
    .filter(child => child.isDirectory())
    .map(({ name }) => ({ ...project, stateDir: path.join(projects, name) }));
  const notes = allNotes(memory);
  const { secrets, mask } = text === undefined ? await recognisedIn(owners, notes) : given(text);

  const stillIn = notes.map(({ file }) => file).filter(file => holdsSecret(file, mask));
  const purged: Purged = { secrets, files: 0, stillIn, inPaths: false, failed: [] };
  for (const owner of owners) {
    try {
      const { files, guards, inPaths } = withLock(owner, () => {
        // Taking back an interrupted write needs the versions as they were.
        if (hasIntent(owner))
          throw new NightjarError(
            `${owner.stateDir} holds an interrupted write. Run \`nightjar check\` in its project first.`,
          );
        return purgeFolder(owner, mask);
      });
      purged.files += files;
      purged.stillIn.push(...guards);
      purged.inPaths ||= inPaths;
    } catch (error) {
      if (!(error instanceof NightjarError)) throw error;
      purged.failed.push(error.message);
    }
  }
  return purged;
}

export function describePurge({ secrets, files, stillIn, inPaths, failed }: Purged): string {
  const isClean = !inPaths && failed.length + stillIn.length === 0;
  const nothing = isClean ? 'Nothing that Nightjar has stored holds such a secret.' : 'Nothing was removed.';
  const what = secrets > 0 ? plural(secrets, 'secret') : "the values of the agent's settings";
  return [
    files === 0 ? nothing : `Removed ${what} from ${plural(files, 'stored file')}. Revoke what has leaked.`,
    ...(inPaths ? ['It stays where it is part of a path or an id, which history needs whole.'] : []),
    ...failed.map(why => `One project was not purged: ${why}`),
  ].join(' ');
}

async function recognisedIn(
  owners: readonly Project[],
  notes: readonly { text: string }[],
): Promise<{ secrets: number; mask: Mask }> {
  const found = new Set<string>();
  for (const texts of [notes.map(({ text }) => text), ...owners.map(storedTexts)]) {
    for (const text of texts) for (const value of await secretsIn(text)) found.add(value);
  }
  const partsOf = (value: string): string[] => secretParts(value).map(({ part }) => part);
  const conceal = concealingInBytes([...found]);
  // A session's topics are single words in lower case.
  const topics = new Set([...found].flatMap(partsOf).flatMap(part => (isDistinctive(part) ? part.toLowerCase() : [])));
  return {
    secrets: uniqueBy(found, value => partsOf(value).join('')).length,
    mask: text => (topics.has(text) ? MASK : conceal(text)),
  };
}

/** The queue stores lines one by one, so a secret of several lines is sought line by line. */
function given(text: string): { secrets: number; mask: Mask } {
  const lines = [...new Set(splitLines(text).map(line => line.trim()))];
  const needles = lines.filter(line => line.length >= SHORTEST_SECRET).sort((a, b) => b.length - a.length);
  if (needles.length === 0) {
    throw new NightjarError(`The text to purge must have at least ${SHORTEST_SECRET} characters.`);
  }
  const spellings = needles.flatMap(byteSpellings);
  return { secrets: 1, mask: stored => spellings.reduce(withoutNeedle, stored) };
}

/** Also takes its start where a title was cut short in the middle of it, and a session's topic, which is in lower case. */
function withoutNeedle(text: string, needle: string): string {
  if (text === needle.toLowerCase()) return MASK;
  if (!text.includes(needle.slice(0, SHORTEST_EXCERPT))) return text;
  let clean = text.replaceAll(needle, MASK);
  for (let length = needle.length - 1; length >= SHORTEST_EXCERPT; length--) {
    clean = clean.replaceAll(`${needle.slice(0, length)}…`, MASK);
  }
  return clean;
}
