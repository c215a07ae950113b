/** Joining two wordings of one fact without losing a detail, and cutting one down to what the other lacks. */
import { mentions, reader, termsBeyond, type Statement } from '../../../checks/pairs/statement';
import type { Token } from '../../../checks/pairs/tokens';
import { LINKING_WORDS } from '../../../checks/pairs/vocabulary';

/** A part of an entry's Markdown that can move by itself. */
export interface Piece {
  kind: 'sentence' | 'remark' | 'reason' | 'aside';
  /** Without the punctuation that sets it off. */
  text: string;
  /** As written, with that punctuation. */
  source: string;
}

/** Code, links, bold and quoted text are never cut. */
const SEAM = new RegExp(
  [
    /`[^`]{0,500}`|\[[^[\]]{0,300}\]\([^()]{0,500}\)|\*\*[^*]{1,300}\*\*|"[^"]{0,300}"|\b(?:e\.g|i\.e|vs|etc)\./,
    /(?<aside> \([^()]{1,300}\)|（[^（）]{1,300}）)/,
    /(?<sentence>(?<=[.!?]) +|(?<=。)(?=.))/,
    /(?<remark>; |；| [—–] | --? )/,
    /(?<reason>,? (?=(?:because|since|so) ))/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

export function piecesOf(markdown: string): Piece[] {
  const pieces: Piece[] = [];
  let open = { kind: 'sentence' as Piece['kind'], start: 0, textStart: 0 };
  const close = (end: number): void => {
    const text = markdown.slice(open.textStart, end).trim();
    pieces.push({ kind: open.kind, text, source: markdown.slice(open.start, end) });
  };
  for (const { 0: seam, index, groups = {} } of markdown.matchAll(SEAM)) {
    const kind = (['sentence', 'remark', 'reason', 'aside'] as const).find(name => groups[name] !== undefined);
    // Parentheses in mid-sentence belong to the words before them.
    const isLast = /^(?:[.。]?$|[.;] )/.test(markdown.slice(index + seam.length));
    if (!kind || (kind === 'aside' && !isLast)) continue;
    close(index);
    open = { kind, start: index, textStart: kind === 'aside' ? index : index + seam.length };
  }
  close(markdown.length);
  return pieces;
}

const read = (markdown: string): Statement => reader()(markdown.replaceAll('**', ''));

/** What `markdown` has that `other` lacks: words, names, numbers, dates and link targets. */
export function detailsBeyond(markdown: string, other: string): string[] {
  const [own, known] = [read(markdown), read(other)];
  const isDetail = ({ key, text }: Token): boolean => !LINKING_WORDS.has(key) && text !== '';
  const isShortened = ({ kind, key, text }: Token): boolean =>
    kind === 'name' && mentions(known, { kind, key, text }) && !other.toLowerCase().includes(text.toLowerCase());
  return [
    ...termsBeyond(own, known)
      .filter(isDetail)
      .map(({ text }) => text),
    ...own.clauses.flatMap(({ terms }) => terms).flatMap(({ token }) => (isShortened(token) ? token.text : [])),
    ...own.dates.filter(date => !known.dates.includes(date)),
  ];
}

/** One wording with all that both say, or nothing where their details are woven into the shared sentence. */
export function combine(kept: string, other: string): string | undefined {
  if (detailsBeyond(other, kept).length === 0) return kept;
  if (detailsBeyond(kept, other).length === 0) return other;
  return extend(kept, other) ?? extend(other, kept);
}

/** A piece with fewer new terms than this would repeat what it is added to. */
const FRESH_SHARE = 0.65;

function extend(base: string, other: string): string | undefined {
  const news = piecesOf(other).filter(({ text }) => detailsBeyond(text, base).length > 0);
  const isFresh = ({ text }: Piece): boolean =>
    termsBeyond(read(text), read(base)).length >= read(text).terms.size * FRESH_SHARE;
  const opensOther = news[0] !== undefined && other.startsWith(news[0].source);
  const fits = (piece: Piece): boolean => isFresh(piece) && !clashes(piece, base, other);
  return opensOther || !news.every(fits) || /:\**$/.test(base) ? undefined : news.reduce(append, base);
}

function clashes({ kind }: Piece, base: string, other: string): boolean {
  const kinds = piecesOf(sentencesOf(base)[0] ?? '').map(piece => piece.kind);
  // After a remark, a reason would read as the reason for that remark.
  if (kind === 'reason') return kinds.includes('remark');
  if (kind === 'aside') return kinds.includes('aside');
  // In "`cart.ts` — totals" the dash opens no remark, but all that the entry says.
  const isCaption = (markdown: string): boolean => read(piecesOf(markdown)[0]?.text ?? '').terms.size < 2;
  return kind === 'remark' && [base, other].some(isCaption);
}

function append(base: string, piece: Piece): string {
  const [stop, gap] = /[\p{sc=Han}\p{sc=Hiragana}。]$/u.test(base) ? ['。', ''] : ['.', ' '];
  const closed = (text: string): string => (/[.!?。]$/.test(text) ? text : text + stop);
  if (piece.kind === 'sentence') return `${closed(base)}${gap}${closed(piece.text)}`;
  // A reason or remark belongs with the claim, which is the first sentence.
  const [first = '', ...later] = sentencesOf(base);
  const claim = withoutStop(first);
  return `${claim}${jointOf(piecesOf(claim), piece, gap)}${withoutStop(piece.text)}${first.slice(claim.length)}${later.join('')}`;
}

const withoutStop = (text: string): string => text.replace(/[.。]$/, '');

function jointOf(claim: readonly Piece[], { kind }: Piece, gap: string): string {
  if (kind === 'aside') return gap;
  if (kind === 'reason') return claim.at(-1)?.kind === 'reason' ? ', and ' : ', ';
  if (gap === '') return '；';
  return claim.length === 1 ? ' — ' : '; ';
}

function sentencesOf(markdown: string): string[] {
  const sentences: string[] = [];
  for (const { kind, source } of piecesOf(markdown)) {
    sentences.push(kind === 'sentence' ? source : `${sentences.pop() ?? ''}${source}`);
  }
  return sentences;
}

const LEANS_ON_EARLIER = /^\W*(?:it|its|this|that|these|those|they|so|but|and|also|otherwise|then|instead|why)\b/i;

/** The entry without the sentences that `drops` picks, if some are left and they stand by themselves. */
export function withoutSentences(markdown: string, drops: (sentence: string) => boolean): string | undefined {
  const sentences = sentencesOf(markdown);
  const dropped = sentences.map(drops);
  const kept = sentences.filter((_, at) => !dropped[at]);
  const dangles = sentences.some((sentence, at) => dropped[at - 1] && !dropped[at] && LEANS_ON_EARLIER.test(sentence));
  return kept.length === 0 || kept.length === sentences.length || dangles ? undefined : kept.join('').trim();
}
