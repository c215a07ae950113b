/** The first message of a conversation: passages of memory, with as much evidence as there is room for. */
import { sum } from '../../base/collections';
import { childrenOf } from '../citations';
import type { Context } from '../context';
import { sizeOf, type Passage } from '../due';
import { codeHeading } from '../look-ups';
import { bytesOf, codeLine, within, wrapped } from '../material';
import type { Statement } from '../statements';
import type { TrackedCode } from '../tracked-code';
import { cluesFor, type Clue } from './clues';
import { listPassage, listRelated } from './notes';

export interface Packet {
  lines: string[];
  shown: Statement[];
}

/** Room in bytes, against the size of the entries that are asked about. A few entries still get the `least`. */
const EVIDENCE = { share: 1, least: 2500 };
const RELATED = { share: 0.12, least: 1200 };
const LAYOUT_BYTES = 700;

export async function buildPacket(context: Context, batch: readonly Passage[]): Promise<Packet> {
  const size = sum(batch.map(sizeOf));
  const roomFor = ({ share, least }: typeof EVIDENCE): number => Math.max(least, share * size);
  const passages = batch.map(passage => listPassage(context, passage));
  const listed = passages.flatMap(({ shown }) => shown);
  const related = listRelated(context, batch, listed, roomFor(RELATED));
  const clues: Clue[] = [];
  for (const passage of batch) clues.push(...(await cluesFor(context, passage)));
  return {
    lines: [
      `Today is ${context.snapshot.today}.`,
      ...layoutOf(context.code),
      ...passages.flatMap(({ lines }) => ['', ...lines]),
      '',
      ...related.lines,
      '',
      ...(await listClues(context.code, clues, roomFor(EVIDENCE))),
    ],
    shown: [...listed, ...related.shown],
  };
}

/** The top of the tree, so that a reader knows where to look. */
function layoutOf({ files }: TrackedCode): string[] {
  const isShown = (name: string): boolean => !name.startsWith('.');
  const top = childrenOf(files, '').filter(isShown);
  const folders = top.filter(name => name.endsWith('/'));
  const below = folders
    .toSorted((a, b) => files.below(b.slice(0, -1)).length - files.below(a.slice(0, -1)).length)
    .flatMap(folder =>
      childrenOf(files, folder.slice(0, -1)).flatMap(name => (name.endsWith('/') ? folder + name : [])),
    );
  return [
    'THE TREE begins:',
    ...within(wrapped([...folders, ...top.filter(name => !name.endsWith('/')), ...below]), LAYOUT_BYTES),
  ];
}

/** Lines of one file are listed together, and none twice. */
async function listClues(code: TrackedCode, clues: readonly Clue[], room: number): Promise<string[]> {
  const facts = new Set<string>();
  const files = new Map<string, { lines: Set<number>; gone: Set<string> }>();
  let left = room;
  const take = (lines: readonly string[]): boolean => bytesOf(lines) <= left && (left -= bytesOf(lines)) >= 0;
  for (const clue of clues.toSorted((a, b) => a.rank - b.rank)) {
    if ('fact' in clue) {
      if (!facts.has(clue.fact.join('\n')) && take(clue.fact)) facts.add(clue.fact.join('\n'));
      continue;
    }
    const source = code.rawLines(clue.path);
    const shown = files.get(clue.path) ?? { lines: new Set(), gone: new Set() };
    const lines = clue.lines.filter(line => !shown.lines.has(line) && /\w/.test(source[line - 1] ?? ''));
    const gone = (clue.gone ?? []).filter(text => !shown.gone.has(text));
    const heading = files.has(clue.path) ? [] : [codeHeading(clue.path, source.length)];
    const added = [
      ...lines.map(line => codeLine(line, source[line - 1] ?? '')),
      ...gone.map(text => codeLine('-', text)),
    ];
    if (!take([...heading, ...added])) continue;
    files.set(clue.path, { lines: new Set([...shown.lines, ...lines]), gone: new Set([...shown.gone, ...gone]) });
  }

  const listing =
    facts.size > 0
      ? ['FACTS', ...[...facts].flatMap(each => each.split('\n').map(line => line.replace(/^(?!\|)/, '* ')))]
      : [];
  for (const [path, { lines, gone }] of [...files].sort()) {
    const masked = lines.size > 0 ? await code.lines(path) : [];
    listing.push(
      codeHeading(path, code.rawLines(path).length),
      ...[...lines].sort((a, b) => a - b).map(line => codeLine(line, masked[line - 1] ?? '')),
      ...[...gone].map(text => codeLine('-', text)),
    );
  }
  return listing;
}
