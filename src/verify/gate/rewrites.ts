/** Fits a reader's rewrite into its note, and checks that it says nothing which the evidence does not. */
import { safeDump } from 'js-yaml';
import { findSecrets, MASK } from '../../base/secrets';
import { someOf } from '../../base/text';
import { markdownAt } from '../../memory/places';
import type { Lines, Note } from '../../memory/types';
import { splitOpening } from '../../text/list-markers';
import { words } from '../../text/words';
import type { Statement } from '../statements';
import { Unproven } from './proofs';

const FENCE = /^[\s>]*(?:```|~~~)/;
/** A rewrite may be this many characters longer than twice the old text. */
const ROOM = 400;

/** The lines that take the place of `range`, with the marker, indentation, fence or key of the old ones. */
export function fitted(note: Note, range: Lines, [first, other]: readonly Statement[], rewrite: string): string[] {
  const old = note.lines.slice(range.line - 1, range.endLine);
  const lines = rewrite.trimEnd().split(/\r\n?|\n/);
  while (lines[0]?.trim() === '') lines.shift();
  const [head = '', ...rest] = lines;
  const [oldHead = '', oldLast = ''] = [old[0], old.at(-1)];
  if (first?.line !== range.line) return lines;

  if (first.kind === 'description') {
    const value = lines.join(' ').replace(/^\s*description:/, '');
    const description = value.trim().replace(/^(["'])(.*)\1$/, '$2');
    return [safeDump({ description }, { lineWidth: -1 }).trimEnd()];
  }
  if (first.kind === 'code')
    return FENCE.test(oldHead) && !FENCE.test(head) && !other ? [oldHead, ...lines, oldLast] : lines;
  if (first.kind === 'heading')
    return /^#/.test(head) || other ? lines : [(/^#+ /.exec(oldHead)?.[0] ?? '') + head, ...rest];
  if (first.kind === 'row') return asRows(oldHead, lines);

  const [was, given] = [splitOpening(oldHead), splitOpening(head)];
  // Several entries may become a paragraph. One entry keeps its place in its list.
  const marker = was.marker && (given.marker || !other) ? was.marker : given.marker;
  const added = given.marker ? '' : ' '.repeat(marker.length);
  const indented = rest.map(line => {
    if (line.trim() === '') return was.indent.trimEnd();
    return (
      was.indent + (/^\s/.test(line) ? '' : added) + line.slice(line.startsWith(given.indent) ? given.indent.length : 0)
    );
  });
  return [was.indent + marker + given.rest, ...indented];
}

function asRows(oldHead: string, lines: readonly string[]): string[] {
  const hasEdges = oldHead.trim().startsWith('|');
  return lines.map(line =>
    hasEdges && line.includes('|') && !line.trim().startsWith('|') ? `| ${line.trim()} |` : line,
  );
}

/** Throws unless the lines are fit to be proposed. `evidence` is all that the verdict's citations show. */
export async function checkRewrite(
  note: Note,
  range: Lines,
  lines: readonly string[],
  evidence: string,
): Promise<void> {
  const [old, text] = [markdownAt(note, range), lines.join('\n')];
  const count = (pattern: RegExp, within: string): number => within.match(pattern)?.length ?? 0;
  if (text.trim() === old.trim()) throw new Unproven('The rewrite is the entry as it stands.');
  if (text.length > 2 * old.length + ROOM) throw new Unproven('The rewrite is far longer than the entry.');
  if (text.includes(MASK) || (await findSecrets(text)).length > 0) throw new Unproven('The rewrite holds a secret.');
  // A person reviews what they can see, and an import would load another file.
  const unseen = /<!--|(?<![\w`])@[\w~./]|(?![\n\t\u200d])[\p{Cc}\p{Cf}]/gu;
  if (count(unseen, text) > count(unseen, old))
    throw new Unproven('The rewrite adds a comment, an import or an invisible character.');
  if (count(/^[ \t]*(?:```|~~~)/gm, text) % 2 === 1) throw new Unproven('The rewrite leaves a code block open.');
  const invented = unbacked(note, text, `${old}\n${evidence}`);
  if (invented.length > 0)
    throw new Unproven(`The rewrite brings in ${someOf(invented)}, which neither the entry nor its evidence has.`);
}

const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const TOKEN = /[\p{L}\p{N}_]+(?:(?<=\d)[.,]\d+)*/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー]+/gu;
const CAPITAL_WITHIN_SENTENCE = /(?<=[\p{Ll},] )\p{Lu}[\p{L}\p{N}]+/gu;
/** German gives every noun a capital, so in a note with more capitals than this they are no sign of a name. */
const MOST_CAPITALS = 0.15;

/** The names and numbers of `text` that `source` lacks. A name is told by its spelling, never by its meaning. */
function unbacked(note: Note, text: string, source: string): string[] {
  const tokensOf = (within: string): string[] => within.replace(UNSPACED, ' ').match(TOKEN) ?? [];
  const plain = (token: string): string => {
    const lower = token.toLowerCase();
    return NUMBER_WORDS.includes(lower)
      ? String(NUMBER_WORDS.indexOf(lower))
      : lower.replace(/(?<=\d)[_,](?=\d{3})/g, '');
  };
  const known = new Set(
    tokensOf(source).flatMap(token => [plain(token), ...words(token).filter(word => /\D/.test(word))]),
  );
  for (const [digits] of source.matchAll(/(?<![\d.])\d+(?:[._,]\d+)*/g)) known.add(plain(digits));

  const body = text
    .split('\n')
    .map(line => splitOpening(line).rest)
    .join('\n');
  const inCode = tokensOf((body.match(/`[^`\n]{1,500}`/g) ?? []).join(' '));
  const hasFewCapitals =
    (note.text.match(CAPITAL_WITHIN_SENTENCE)?.length ?? 0) < MOST_CAPITALS * words(note.text).length;
  const capitals = hasFewCapitals ? (body.match(CAPITAL_WITHIN_SENTENCE) ?? []) : [];
  const spelt = tokensOf(body).filter(token => /[\d_]|.\p{Lu}/u.test(token) || NUMBER_WORDS.indexOf(token) > 1);
  const isBacked = (token: string): boolean =>
    known.has(plain(token)) ||
    (/^\d[\d.,_]*\p{L}{1,3}$/u.test(token) && known.has(plain(token.replace(/\p{L}{1,3}$/u, ''))));
  // A path or an address must stand whole, or it could be put together from known words.
  const paths = body.split(/[^\w./@~-]+/).map(each => each.replace(/^\.\/|[./]$/g, ''));
  const strange = paths.filter(each => /\w\w\.[a-z]{1,5}(?:\/|$)|\w\/[\w.-]+\/\w/.test(each) && !source.includes(each));
  return [...new Set([...strange, ...[...inCode, ...capitals, ...spelt].filter(token => !isBacked(token))])];
}
