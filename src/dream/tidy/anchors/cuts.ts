/** The parts of an entry's Markdown that can go with a dead name: an item of a list, a citation, a sentence. */
import type { Entry } from '../../../memory/types';
import { piecesOf, withoutSentences } from '../pairs/wording';

export interface Range {
  start: number;
  end: number;
}

type Cut = Range & { keep?: string };

/** A longer part is likely to say something that does not depend on the name. */
const MAX_PART_LENGTH = 160;
const CODE = /`[^`\n]+`/g;
const ENUMERATION = /`[^`\n]{1,200}`(?:(?:,\s{1,9}(?:(?:and|or)\s{1,9})?|\s(?:and|or)\s{1,9})`[^`\n]{1,200}`)+/g;
/** "(see `a.ts`)" and "(`a.ts:42`)" only back a claim. Without "(`web/`)", a claim that has become false would stay. */
const CITATION =
  /(?<=\S)\s{1,9}\((?:(?:see|cf\.|e\.g\.)\s`?[^\s`()]{1,160}(?:\(\))?|`?[^\s`():]{1,160}:\d[\d-]{0,12})`?\)/g;
const REFERRAL = /[,;]\s(?:see|cf\.)\s`?[^\s`()]{1,160}`?(?=\)|\.?$)/g;
const MARKER = /^\s*(?:(?:[-*+]|\d+[.)])\s+)?/;

const holds = (outer: Range, inner: Range): boolean => outer.start <= inner.start && inner.end <= outer.end;
const rangesOf = (source: string, pattern: RegExp, offset = 0): Range[] =>
  [...source.matchAll(pattern)].map(({ 0: text, index }) => ({
    start: offset + index,
    end: offset + index + text.length,
  }));

/** Cuts, in order, that take out every dead name and no live one. Nothing if there are none such. */
export function cutsFor(
  source: string,
  dead: Range[],
  live: Range[],
  entry: Pick<Entry, 'kind' | 'quoted'>,
): Cut[] | undefined {
  if (entry.quoted) return undefined;
  const isDead = (part: Range): boolean =>
    dead.some(name => holds(part, name)) && !live.some(name => holds(part, name));
  const largestFirst = [
    ...(entry.kind === 'row' ? [] : laterParts(source, isDead)),
    ...[CITATION, REFERRAL].flatMap(pattern => rangesOf(source, pattern)).filter(isDead),
    ...rangesOf(source, ENUMERATION).flatMap(list => withoutItems(source, list, isDead, live)),
  ];
  const cuts: Cut[] = [];
  for (const cut of largestFirst) {
    if (cuts.every(other => cut.end <= other.start || other.end <= cut.start)) cuts.push(cut);
  }
  const isGone = (name: Range): boolean =>
    cuts.some(cut => holds(cut, name) && !cut.keep?.includes(source.slice(name.start, name.end)));
  return dead.every(isGone) ? cuts.sort((a, b) => a.start - b.start) : undefined;
}

/** Sentences, and remarks that end one. The first sentence goes only if the rest names code of its own. */
function laterParts(source: string, isDead: (part: Range) => boolean): Cut[] {
  const start = MARKER.exec(source)?.[0].length ?? 0;
  const flat = source.slice(start).replaceAll('\n', ' ');
  let at = start;
  const pieces = piecesOf(flat).map(piece => ({ ...piece, start: at, end: (at += piece.source.length) }));
  return pieces.flatMap((piece, index): Cut[] => {
    const next = pieces[index + 1];
    if (!isDead(piece) || piece.text.length > MAX_PART_LENGTH || (next && next.kind !== 'sentence')) return [];
    if (piece.kind === 'remark' && piece.source.startsWith(';'))
      return [{ ...piece, keep: /\.$/.exec(piece.text)?.[0] }];
    if (piece.kind !== 'sentence' || piece.text.endsWith(':')) return [];
    if (withoutSentences(flat, sentence => sentence === piece.source) === undefined) return [];
    if (index > 0) return [piece];
    const standsAlone = next?.text.includes('`') && !piece.text.startsWith('**');
    return next && standsAlone ? [{ start: piece.start, end: next.start + next.source.search(/\S/) }] : [];
  });
}

/** "`a`, `b` and `c`" without `b`. One name alone would no longer agree with its verb, unless it ends the sentence. */
function withoutItems(source: string, list: Range, isDead: (part: Range) => boolean, live: Range[]): Cut[] {
  const text = source.slice(list.start, list.end);
  const items = rangesOf(text, CODE, list.start);
  const kept = items.filter(item => !isDead(item)).map(({ start, end }) => source.slice(start, end));
  const isLast = /^\s*(?:[.)|]|$)/.test(source.slice(list.end));
  // What follows the last item, such as a remark in parentheses, may be about that one alone.
  const orphansRemark = !isLast && isDead(items.at(-1) ?? list) && /^\s*\(/.test(source.slice(list.end));
  if (kept.length === items.length || kept.length < (isLast ? 1 : 2) || orphansRemark) return [];
  if (!live.some(name => holds(list, name))) return [];
  const joint = /`,?\s+(and|or)\s+`[^`]+`$/.exec(text)?.[1];
  const last = joint !== undefined && kept.length > 1 ? ` ${joint} ${kept.pop() ?? ''}` : '';
  return [{ ...list, keep: kept.join(', ') + last }];
}
