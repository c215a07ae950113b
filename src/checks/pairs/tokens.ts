import { stem, words } from '../../base/words';
import { CONDITIONS, FILLERS, NEGATIONS, NUMBER_WORDS, PROHIBITIONS, SYNONYMS } from './vocabulary';

export interface Token {
  /** A `name` is shaped like code. A `pause` ends a phrase and a `stop` ends a clause. */
  kind: 'word' | 'name' | 'number' | 'date' | 'filler' | 'negation' | 'prohibition' | 'condition' | 'pause' | 'stop';
  /** As written. */
  text: string;
  /** Equal for two tokens that mean the same. A path's is its last part. */
  key: string;
  /** The stems inside a name. */
  parts?: string[];
}

const EAST_ASIAN = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}`;
const EAST_ASIAN_RUN = new RegExp(`([${EAST_ASIAN}]+)`, 'u');
/** Negations that are written on to their neighbours. 不同 (different) and 不过 (but) deny nothing. */
const JOINED_NEGATION =
  /(不[要得能用再可]|不(?![同过仅断])|无需|没有|请勿|严禁|切勿|禁止|ない|ません|금지|않|마세요|없)/u;
/** Words that carry nothing, and would otherwise pair up with the characters next to them. */
const JOINED_FILLER = /使用|必须|始终|总是|一律|必ず|常に|[的了是请]/gu;
const CHUNK = /\d{1,3}(?:,\d{3})+\b|[^\s,;()[\]"“”`|—–→、。!?]+(?:\(\))?|[,;()|—–→、。!?]/g;
const PAUSES = new Set([',', '(', ')', '、', '|', '→', '->', '=>', '+', '/']);
const STOPS = new Set([';', '—', '–', '--', '-', '。', '!', '?', '.']);
const DATE = /^\d{4}-\d\d-\d\d/;
const NUMBER = /^[~≈<>≤≥=^v$€]{0,2}(\d[\d,]*(?:\.\d+)*)(?:\.x)?[+%]?-?([a-z]{1,12})?$/i;
const CODE_SHAPES = [
  /\w_\w|[a-z]{2}[A-Z]|\w::\w|\w=\S|\(\)$/, // snake_case, camelCase, a::b, key=value, call()
  /^(?:--?|[.@#$/]|~\/)[a-zA-Z{]/, // --flag, .env, @scope, /route
  /[\w*}]{2}\.[a-zA-Z]|\/\S{1,200}\.[a-z]|\w\/$/, // file.ext, a.b, folder/
  /^[a-zA-Z]{1,8}[-#]?\d+[a-z]?$|^#\d/, // B3, ADR-7, #12
];
const LONGEST_NAME = 200;

/** Splits text into tokens. Reuse one for many texts: it works out each distinct chunk once. */
export function tokenizer(): (text: string) => Token[] {
  const known = new Map<string, Token[]>();
  return text => {
    const tokens: Token[] = [];
    for (const chunk of text.normalize('NFKC').match(CHUNK) ?? []) {
      let read = known.get(chunk);
      if (!read) known.set(chunk, (read = readChunk(chunk)));
      for (const token of read) tokens.push(token);
    }
    return tokens;
  };
}

const mark = (kind: Token['kind'], text: string): Token => ({ kind, text, key: text });

function readChunk(chunk: string): Token[] {
  if (/^[A-Za-z][a-z]*$/.test(chunk)) return [readWord(chunk.toLowerCase(), chunk)];
  if (PAUSES.has(chunk)) return [mark('pause', chunk)];
  if (STOPS.has(chunk)) return [mark('stop', chunk)];
  if (chunk.length > LONGEST_NAME && !EAST_ASIAN_RUN.test(chunk)) return [mark('name', chunk)];
  if (EAST_ASIAN_RUN.test(chunk)) {
    return chunk.split(EAST_ASIAN_RUN).flatMap((run, at) => (at % 2 ? readEastAsian(run) : readChunk(run)));
  }
  const bare = chunk.replace(/^[*'‘]+|[*'’.:]+$/g, '');
  const tokens = readBare(bare);
  if (/\.[*'’]*$/.test(chunk) && !/^(?:e\.g|i\.e|vs|cf)$/i.test(bare)) tokens.push(mark('stop', '.'));
  else if (/:\**$/.test(chunk)) tokens.push(mark('pause', ':'));
  return tokens;
}

function readBare(text: string): Token[] {
  if (DATE.test(text)) return [{ kind: 'date', text, key: text.slice(0, 10) }];
  if (/n['’]t$/i.test(text)) return [{ kind: 'negation', text, key: 'not' }];
  const [, digits, unit] = NUMBER.exec(text) ?? [];
  if (digits) {
    const number: Token = { kind: 'number', text, key: digits.replaceAll(',', '') };
    return unit ? [number, { kind: 'word', text: '', key: keyOf(unit.toLowerCase()) }] : [number];
  }
  if (CODE_SHAPES.some(shape => shape.test(text))) return [readName(text)];
  return words(text).map(word => readWord(word));
}

function readName(text: string): Token {
  const path = text.replace(/:\d[\d,-]*$|\/$|\(\)$/, '');
  const last = path.slice(path.lastIndexOf('/') + 1) || path;
  return {
    kind: 'name',
    text: path,
    key: last.toLowerCase(),
    parts: words(last.replace(/\.[a-z]{1,4}$/, '')).map(keyOf),
  };
}

function readEastAsian(run: string): Token[] {
  return run.split(JOINED_NEGATION).flatMap((piece, at, pieces) => {
    if (at % 2) return [readWord(piece)];
    // Characters pair up across a negation, so that a sentence has the same pairs with it and without.
    const carried = /^\p{sc=Han}/u.test(piece) ? /\p{sc=Han}$/u.exec(pieces[at - 2] ?? '')?.[0] : '';
    const text = `${carried ?? ''}${piece}`.replace(JOINED_FILLER, '').replace(/\p{sc=Hiragana}+/gu, ' ');
    return words(text).map(word => readWord(word));
  });
}

function readWord(word: string, text = word): Token {
  if (FILLERS.has(word)) return { kind: 'filler', text, key: word };
  if (NEGATIONS.has(word)) return { kind: 'negation', text, key: word };
  if (PROHIBITIONS.has(word)) return { kind: 'prohibition', text, key: word };
  if (CONDITIONS.has(word)) return { kind: 'condition', text, key: word };
  const number = /^\d+$/.test(word) ? word : NUMBER_WORDS.get(word);
  return number ? { kind: 'number', text, key: number } : { kind: 'word', text, key: keyOf(word) };
}

function keyOf(word: string): string {
  const stemmed = stem(word);
  return SYNONYMS.get(stemmed) ?? stemmed;
}
