/** A text as a bag of terms. How much two bags share can suggest a second look, and never decides an edit. */
import { rivalsOf, TOOLS } from '../../repo/manifests/tools';
import { FILLERS, NEGATIONS } from '../../text/stop-words';
import { stem, words } from '../../text/words';

interface Term {
  /** It stands only under a negation, as `npm` in "use pnpm, never npm". */
  isDenied: boolean;
  /** It stands only in a reason, a remark or a later sentence. */
  isAside: boolean;
}

/** By stem, name or number. */
export type Terms = ReadonlyMap<string, Term>;

export type Relation = 'repeats' | 'opposes' | 'related';

const CHUNK = /\d{1,30}(?:[.,]\d{1,30}){0,9}(?![\w-])|[^\s,;:()[\]"“”`|—–、。，；：!?]+|[,;:()|—–、。，；：!?]/g;
const PAUSE = /^[,;:()|—–、。，；：!?]$|\.$|^but$/;
const ASIDE = /^(?:[;(—–。；]|because|since)$|\.$/;
/** Kept whole and in its own letter case. */
const NAME_OR_NUMBER = /^[\d-]|\w[_/.]\w|[a-z][A-Z]/;
/** Negations that are written on to their neighbours. */
const JOINED_NEGATION = /不[要得能用再可]|禁止|ない|ません/;

export function termsOf(text: string): Terms {
  const terms = new Map<string, Term>();
  let [isDenied, isAside, order] = [false, false, ''];
  const add = (term: string): void => {
    const key = order + term;
    const known = terms.get(key);
    terms.set(key, { isDenied: isDenied && known?.isDenied !== false, isAside: known?.isAside ?? isAside });
    // "Lint before the build" is not "build before the lint".
    order = /^(?:befor|after)$/.test(term) ? `${term} ` : '';
  };
  for (const chunk of text
    .replace(/\b(?:instead of|rather than|over(?<=[Pp]refers? .{1,60}over))\b|n['’]t\b/g, ' not')
    .match(CHUNK) ?? []) {
    isDenied ||= JOINED_NEGATION.test(chunk);
    if (NAME_OR_NUMBER.test(chunk) && /^[ -~]{1,200}$/.test(chunk)) add(chunk.replace(/\.$/, ''));
    else {
      for (const word of words(chunk.replace(JOINED_NEGATION, ''))) {
        if (NEGATIONS.has(word)) isDenied = true;
        else if (!FILLERS.has(word)) add(stem(word));
      }
    }
    if (PAUSE.test(chunk)) isDenied = false;
    isAside ||= terms.size > 1 && ASIDE.test(chunk);
  }
  return terms;
}

export interface Overlap {
  shared: number;
  /** The share of the shorter text's terms that the longer has too, and the reverse. */
  ofShorter: number;
  ofLonger: number;
}

export function overlapOf(a: Terms, b: Terms): Overlap {
  let shared = 0;
  for (const term of a.keys()) if (b.has(term)) shared++;
  return { shared, ofShorter: shared / Math.min(a.size, b.size), ofLonger: shared / Math.max(a.size, b.size) };
}

const RIVALS = new Set(TOOLS.flatMap(tool => rivalsOf(tool).map(({ id }) => `${stem(tool.id)} ${stem(id)}`)));
const isNumber = (term: string): boolean => /^\d/.test(term);

export function relationOf(a: Terms, b: Terms): Relation | undefined {
  const { shared, ofShorter, ofLonger } = overlapOf(a, b);
  const [keysA, keysB] = [[...a.keys()], [...b.keys()]];
  const [ownA, ownB] = [termsBeyond(a, b), termsBeyond(b, a)];
  const [fewest, most] = [Math.min(ownA.length, ownB.length), Math.max(ownA.length, ownB.length)];
  const isDenied = deniesShared(a, b) || deniesShared(b, a);
  const [valueA = '', valueB = ''] = [ownA[0], ownB[0]];
  // The number of "Phase 2 is complete" says which thing is meant.
  const isAmount = (keys: string[], term: string): boolean =>
    isNumber(term) && (keys.length === 2 || keys.indexOf(term) > 1);
  const swapsValue = (isAmount(keysA, valueA) && isAmount(keysB, valueB)) || RIVALS.has(`${valueA} ${valueB}`);

  if (isDenied && fewest === 0 && most <= 2) return 'opposes';
  if (swapsValue && most === 1 && shared > 0) return 'opposes';
  const numbersOf = (keys: string[]): string => keys.filter(isNumber).join();
  // A word at either end gives the subject or a condition, and one in between mostly a detail.
  const isInside = (keys: string[]) => (term: string) => term !== keys[0] && term !== keys.at(-1);
  const spare = /\p{sc=Han}/u.test(keysA.join()) ? shared / 2 : Number(fewest === 0 && shared > 2);
  const differsInDetail = most <= spare && ownA.every(isInside(keysA)) && ownB.every(isInside(keysB));
  const isAlike = shared >= 2 && ofLonger >= 0.4 && differsInDetail;
  if (isAlike && !isDenied && numbersOf(keysA) === numbersOf(keysB)) return 'repeats';
  return shared >= 2 && ofShorter >= 0.5 ? 'related' : undefined;
}

function deniesShared(one: Terms, other: Terms): boolean {
  for (const [term, { isDenied }] of one) if (isDenied && other.get(term)?.isDenied === false) return true;
  return false;
}

/** What one text claims and the other does not mention. A reason, or an alternative that it turns down, is no claim. */
function termsBeyond(one: Terms, other: Terms): string[] {
  const isAtOdds = deniesShared(one, other);
  const beyond: string[] = [];
  for (const [term, { isDenied, isAside }] of one) {
    if (!other.has(term) && !isAside && (isAtOdds || !isDenied)) beyond.push(term);
  }
  return beyond;
}
