/** What a person does to a note outright. Each is one change in the journal, and can be undone. */
import path from 'node:path';
import { agentWithId } from '../agents';
import { loadMemory } from '../agents/load';
import { addDays, dayOf } from '../base/dates';
import { NightjarError } from '../base/errors';
import type { Fields } from '../memory/fields';
import { isPinned } from '../memory/metadata';
import { completionsFor, type Completions } from '../notes/completions';
import { factsOf, type NoteFacts } from '../notes/facts';
import { askedFor, findTarget, type Target } from '../notes/target';
import type { Project } from '../project/project';
import { setFields } from '../repairs/changes';
import { archivePart, archivesPinned, nameOf } from '../repairs/parts';
import type { Changed } from '../review/accept';
import { applyDraft } from './decide';
import { originsFrom } from '../snapshot/provenance';
import { gatherSecrets } from '../snapshot/secrets';
import { gatherSnapshot } from '../snapshot/snapshot';
import { readDays } from '../text/spelled-date';
import { gatherTraces } from '../transcripts/traces/traces';
import { lastSnapshots } from './last-check';

export function pin(project: Project, target: Target): Promise<Changed> {
  return mark(project, target, 'pin', { pinned: true }, name => `Pin ${name}`);
}

export function unpin(project: Project, target: Target): Promise<Changed> {
  return mark(project, target, 'unpin', { pinned: undefined }, name => `Unpin ${name}`);
}

/** `when` is a date, a span such as `30d` or `6w`, or `never`. */
export async function setExpiry(project: Project, target: Target, when: string): Promise<Changed> {
  const expires = readExpiry(project, when);
  const title = (name: string): string => `Let ${name} ${expires ? `expire on ${expires}` : 'never expire'}`;
  return mark(project, target, 'set-expiry', { expires }, title);
}

/** A person vouches that it is true today. */
export function vouch(project: Project, target: Target): Promise<Changed> {
  const confirmed = dayOf(project.surroundings.now());
  return mark(project, target, 'confirm', { confirmed }, name => `Confirm ${name}`);
}

export function readExpiry({ surroundings }: Project, when: string): string | undefined {
  if (/^never$/i.test(when.trim())) return undefined;
  const today = dayOf(surroundings.now());
  const [, count, unit] = /^\+?(\d{1,4}) ?(d|w)(?:ays?|eeks?)?$/i.exec(when.trim()) ?? [];
  if (count) return addDays(today, Number(count) * (unit?.toLowerCase() === 'w' ? 7 : 1));
  const days = readDays(when, today);
  if (days.length === 1) return days[0];
  const trouble = days.length === 0 ? 'is not a date' : `may mean ${days.join(' or ')}`;
  throw new NightjarError(`"${when}" ${trouble}. Give YYYY-MM-DD, a span such as 30d, or "never".`);
}

/** Takes a note with its index line, or one entry or section, out to the archive. */
export async function archiveNote(project: Project, target: Target, reason = 'You archived it.'): Promise<Changed> {
  const snapshot = await gatherSnapshot(project, loadMemory(project));
  const { note, part } = findTarget(project, snapshot.memory, target);
  const { conceal } = snapshot.secrets;
  const name = conceal(nameOf(note, part));
  if (!note.writable) throw new NightjarError(`${name} is read-only.`);
  const changes = archivePart(snapshot, note, part, { reason: conceal(reason) });
  if (changes.length === 0) throw new NightjarError(`${name} cannot be archived whole. Name one of its lines.`);
  if (changes.some(change => archivesPinned(snapshot, change))) {
    throw new NightjarError(`${name} is pinned. Unpin it first.`);
  }
  return applyDraft(project, askedFor('archive', `Archive ${name}`, changes), snapshot.memory);
}

export async function listNotes(project: Project): Promise<NoteFacts[]> {
  const memory = loadMemory(project);
  const origins = originsFrom(await gatherTraces(project, memory));
  const today = dayOf(project.surroundings.now());
  return memory.stores.flatMap(({ id, notes }) => notes.map(note => ({ store: id, ...factsOf(note, origins, today) })));
}

/** `before` is the line up to the cursor. */
export async function complete(project: Project, file: string, before: string): Promise<Completions> {
  const { memory, repo } = lastSnapshots.get(project.folder) ?? (await gatherSnapshot(project, loadMemory(project)));
  return completionsFor(memory, repo.files, file, before);
}

export { moveNote } from '../notes/move';

async function mark(
  project: Project,
  target: Target,
  kind: string,
  fields: Fields,
  titleOf: (name: string) => string,
): Promise<Changed> {
  const memory = loadMemory(project);
  const { store, note, part } = findTarget(project, memory, target);
  if (store.plainText)
    throw new NightjarError(`${agentWithId(store.agentId).name}'s memory has no place for Nightjar's fields.`);
  if (fields.expires !== undefined && isPinned(note, part)) {
    throw new NightjarError(`This is pinned in ${path.basename(note.file)}, so it never expires. Unpin it first.`);
  }
  const { conceal } = await gatherSecrets(project, [note]);
  const title = conceal(titleOf(nameOf(note, part)));
  const changes = setFields(note, part, fields);
  if (changes.length === 0) {
    if (kind !== 'unpin' || !isPinned(note, part)) return { title, files: [] };
    throw new NightjarError(`The pin is on another line of ${path.basename(note.file)}. Unpin it there.`);
  }
  // The modification time is the whole note's age, which one entry's confirmation does not change.
  const reverifies = kind === 'confirm' && !part;
  return applyDraft(project, { ...askedFor(kind, title, changes), reverifies }, memory);
}
