/** Writing a new note: outright for a person, as a proposal for an agent. */
import path from 'node:path';
import { autoMemorySwitch } from '../agents/claude/auto-memory';
import { loadMemory } from '../agents/load';
import { readSymbol } from '../anchors/find/symbols';
import { dayOf } from '../base/dates';
import { NightjarError } from '../base/errors';
import { readText, realPath } from '../base/files';
import { isInside, relativePosix } from '../base/paths';
import { findSecrets } from '../base/secrets';
import { excerpt, splitLines } from '../base/text';
import type { Change, Draft } from '../edits/draft';
import { allNotes, notesByFile } from '../memory/kinds';
import type { Memory } from '../memory/types';
import { askedFor } from '../notes/target';
import type { Project } from '../project/project';
import { newNote, type NewNote } from '../repairs/new-notes';
import type { Changed } from '../review/accept';
import { entryHits, type Hit } from '../search/hit';
import { matcherFor } from '../snapshot/pairs/neighbours';
import { gatherSecrets } from '../snapshot/secrets';
import { enqueue } from '../state/enqueue';
import type { Proposal } from '../state/proposal';
import { applyDraft } from './decide';
import { readExpiry } from './notes';

export interface Memo {
  text: string;
  why?: string;
  /** The code that it is about. A relative path is from the opened folder. */
  file?: string;
  symbol?: string;
  title?: string;
  type?: 'project' | 'feedback' | 'user' | 'reference';
  pinned?: boolean;
  /** As for `setExpiry`. */
  expires?: string;
}

export interface Similar extends Hit {
  relation: 'repeats' | 'opposes' | 'related';
}

/** `note` is the new file. Without it nothing was written, since memory already says this or its opposite. */
export type Remembered = Partial<Changed> & { note?: string; similar: Similar[] };

const LONGEST_TEXT = 4000;
const MOST_SIMILAR = 5;
const MOST_TIMES_LONGER = 6;
const TITLE_LENGTH = 48;

/** The entries to show before a note is written, closest first. */
export async function similarEntries(project: Project, text: string, memory = loadMemory(project)): Promise<Similar[]> {
  const matches = matcherFor(entryHits(memory).map(({ hit }) => hit))(text);
  // A long paragraph holds a few of any text's words by chance.
  matches.related = matches.related.filter(hit => hit.text.length <= MOST_TIMES_LONGER * text.length);
  const similar = (['repeats', 'opposes', 'related'] as const).flatMap(relation =>
    matches[relation].map(hit => ({ ...hit, relation })),
  );
  const { conceal } = await gatherSecrets(project, allNotes(memory));
  return conceal(similar.slice(0, MOST_SIMILAR));
}

export async function remember(project: Project, memo: Memo, { force = false } = {}): Promise<Remembered> {
  const off = switchedOff(project);
  if (off !== undefined && !force) throw new NightjarError(off);
  const { memory, title, changes, similar } = await prepare(project, memo, 'human');
  if (!force && similar.some(({ relation }) => relation !== 'related')) return { similar };
  const changed = await applyDraft(project, askedFor('remember', title, changes), memory);
  return { ...changed, note: changes[0]?.file, similar };
}

/** Nothing reaches memory until a person accepts. Without a proposal, `refused` says why. */
export async function proposeRemembering(
  project: Project,
  memo: Memo,
): Promise<{ proposal?: Proposal; refused?: string; similar: Similar[] }> {
  const { memory, title, changes, similar } = await prepare(project, { ...memo, pinned: false }, 'agent');
  const off = switchedOff(project);
  if (off !== undefined) return { refused: off, similar };
  if (similar.some(({ relation }) => relation === 'repeats')) return { refused: 'Memory already says this.', similar };
  const draft: Draft = {
    ...askedFor('remember', title, changes),
    phase: 'reflect',
    why: `An agent asked to remember this.${memo.why ? ` Its reason: ${excerpt(memo.why, 300)}` : ''}`,
    evidence: [
      { quote: excerpt(memo.text, 300) },
      ...similar.map(({ text, file, line }) => ({ quote: excerpt(text, 200), file, line })),
    ],
  };
  const { proposals, outcomes } = enqueue(project, [draft], { memory, mode: 'add' });
  const [proposal] = proposals;
  if (proposal) return { proposal, similar };
  const { status, why = 'It was rejected before.' } = outcomes[0] ?? {};
  return { refused: status === 'waiting' ? 'It waits for an open proposal with the same title.' : why, similar };
}

function switchedOff(project: Project): string | undefined {
  const cause = autoMemorySwitch(project);
  return cause && `The agent would not read this note, since ${cause} turns auto memory off.`;
}

async function prepare(
  project: Project,
  memo: Memo,
  source: 'human' | 'agent',
): Promise<{ memory: Memory; title: string; changes: Change[]; similar: Similar[] }> {
  const words = [memo.text, memo.why, memo.title].join('\n');
  if (memo.text.trim() === '') throw new NightjarError('There is nothing to remember.');
  if (words.length > LONGEST_TEXT)
    throw new NightjarError(`A note holds one fact, in at most ${LONGEST_TEXT} characters.`);
  const [secret] = await findSecrets(words);
  if (secret) throw new NightjarError(`This holds a credential (${secret.kind}). Say where it is kept instead.`);

  const memory = loadMemory(project);
  const secrets = await gatherSecrets(project, allNotes(memory));
  if (secrets.conceal(words) !== words)
    throw new NightjarError('This holds a credential that is known from memory. Say where it is kept instead.');
  const note = compose(project, memo, source);
  const changes = newNote({ project, memory, notes: notesByFile(memory), secrets }, note);
  const similar = await similarEntries(project, memo.text, memory);
  return { memory, title: `Remember "${note.title}"`, changes, similar };
}

function compose(project: Project, memo: Memo, source: string): NewNote {
  const [text, why] = [memo.text.trim(), memo.why?.trim()];
  const anchor = anchorOf(project, memo);
  const expires = memo.expires === undefined ? undefined : readExpiry(project, memo.expires);
  if (expires !== undefined && memo.pinned)
    throw new NightjarError('A pinned note never expires. Choose one of the two.');
  if (expires !== undefined && expires < dayOf(project.surroundings.now()))
    throw new NightjarError(`${expires} has passed.`);
  const description = excerpt(text, 150);
  return {
    title: memo.title?.trim() || excerpt(text.split(/[.;:!?](?:\s|$)/, 1)[0] ?? text, TITLE_LENGTH).replace(/…$/, ''),
    description,
    metadata: {
      type: memo.type ?? 'project',
      source,
      ...(memo.pinned && { pinned: true }),
      ...(expires && { expires }),
    },
    body: [...splitLines(anchor ? `${anchor}: ${text}` : text), ...(why ? ['', ...splitLines(`**Why:** ${why}`)] : [])],
  };
}

/** The path and symbol, spelled so that the check follows them. Both must exist, or the note would be born stale. */
function anchorOf({ folder, checkout }: Project, { file, symbol }: Memo): string | undefined {
  if (symbol !== undefined && !/^[^\s`]{1,200}$/.test(symbol)) throw new NightjarError(`"${symbol}" is not a symbol.`);
  if (file === undefined) return symbol && `\`${symbol}\``;
  const real = realPath(path.resolve(folder, file));
  if (real === undefined || !isInside(checkout, real)) throw new NightjarError(`${file} is not in this project.`);
  const name = relativePosix(checkout, real);
  const member = symbol?.match(/[\p{L}\p{N}_$]+/gu)?.at(-1);
  if (member !== undefined && !readText(real)?.includes(member)) throw new NightjarError(`${name} has no ${member}.`);
  if (symbol === undefined) return `\`${name}\``;
  // A plain word such as `flatten` is taken for a name only where it is attached to its file.
  const isPlain = symbol === member && !readSymbol(symbol) && path.extname(name) !== '';
  return isPlain ? `\`${name}:${symbol}\`` : `\`${symbol}\` in \`${name}\``;
}
