import { stem, words } from '../../base/words';
import { ALTERNATIVES, CONDITIONS, FILLERS, NEGATIONS, NUMBER_WORDS, PROHIBITIONS, SYNONYMS } from './vocabulary';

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
const CODE_SHAPE = new RegExp(CODE_SHAPES.map(({ source }) => source).join('|'));
const KEBAB = /^[a-z]+(?:-[a-z]+){2,}$/;
const LONGEST_NAME = 200;
export const EXTENSION = /\.[a-z]{1,4}$/;

/** Splits text into tokens. Reuse one for many texts: it works out each distinct chunk and word once. */
export class Tokenizer {
  readonly #chunks = new Map<string, Token[]>();
  readonly #words = new Map<string, Token>();

  tokenize(text: string): Token[] {
    const tokens: Token[] = [];
    for (const chunk of text.normalize('NFKC').match(CHUNK) ?? []) {
      let read = this.#chunks.get(chunk);
      if (!read) this.#chunks.set(chunk, (read = this.#chunk(chunk)));
      for (const token of read) tokens.push(token);
    }
    return tokens;
  }

  #chunk(chunk: string): Token[] {
    if (/^[a-z]+$/.test(chunk)) return [this.#word(chunk)];
    if (/^[A-Z][a-z]*$/.test(chunk)) return [{ ...this.#word(chunk.toLowerCase()), text: chunk }];
    if (PAUSES.has(chunk)) return [mark('pause', chunk)];
    if (STOPS.has(chunk)) return [mark('stop', chunk)];
    if (/[^ -~]/.test(chunk) && EAST_ASIAN_RUN.test(chunk)) {
      return chunk.split(EAST_ASIAN_RUN).flatMap((run, at) => (at % 2 ? this.#eastAsian(run) : this.#chunk(run)));
    }
    if (chunk.length > LONGEST_NAME) return [mark('name', chunk)];
    const bare = chunk.replace(/^[*'‘]+|(?<![*'’.:])[*'’.:]+$/g, '');
    const tokens = this.#bare(bare);
    if (bare === chunk) return tokens;
    if (/\.[*'’]*$/.test(chunk) && !/^(?:e\.g|i\.e|vs|cf)$/i.test(bare)) tokens.push(mark('stop', '.'));
    else if (/:\**$/.test(chunk)) tokens.push(mark('pause', ':'));
    return tokens;
  }

  #bare(text: string): Token[] {
    if (DATE.test(text)) return [{ kind: 'date', text, key: text.slice(0, 10) }];
    if (/n['’]t$/i.test(text)) return [{ kind: 'negation', text, key: 'not' }];
    const [, digits, unit] = NUMBER.exec(text) ?? [];
    if (digits) {
      const number: Token = { kind: 'number', text, key: digits.replaceAll(',', '') };
      return unit ? [number, { kind: 'word', text: '', key: keyOf(unit.toLowerCase()) }] : [number];
    }
    if (ALTERNATIVES.has(keyOf(text.toLowerCase()))) return [{ ...this.#word(text.toLowerCase()), text }];
    if (CODE_SHAPE.test(text)) return [this.#name(text)];
    const tokens = words(text).map(word => this.#word(word));
    // `api-gateway-tests` is a name, and `end-to-end` is not.
    if (KEBAB.test(text) && tokens.every(({ kind }) => kind === 'word')) return [this.#name(text)];
    return tokens.length === 1 ? tokens.map(token => ({ ...token, text })) : tokens;
  }

  #name(text: string): Token {
    const path = text.replace(/:\d[\d,-]*$|\/$|\(\)$/, '');
    const last = path.slice(path.lastIndexOf('/') + 1) || path;
    const parts = words(last.replace(EXTENSION, '')).map(word => this.#word(word).key);
    return { kind: 'name', text: path, key: last.toLowerCase(), parts };
  }

  #eastAsian(run: string): Token[] {
    return run.split(JOINED_NEGATION).flatMap((piece, at, pieces) => {
      if (at % 2) return [this.#word(piece)];
      // Characters pair up across a negation, so that a sentence has the same pairs with it and without.
      const last = pieces[at - 2]?.at(-1) ?? '';
      const carried = last && piece && /^\p{sc=Han}{2}/u.test(last + piece) ? last : '';
      const text = `${carried}${piece}`.replace(JOINED_FILLER, '').replace(/\p{sc=Hiragana}+/gu, ' ');
      return words(text).map(word => this.#word(word));
    });
  }

  #word(word: string): Token {
    let token = this.#words.get(word);
    if (!token) this.#words.set(word, (token = readWord(word)));
    return token;
  }
}

const mark = (kind: Token['kind'], text: string): Token => ({ kind, text, key: text });

function readWord(text: string): Token {
  if (FILLERS.has(text)) return mark('filler', text);
  if (NEGATIONS.has(text)) return mark('negation', text);
  if (PROHIBITIONS.has(text)) return mark('prohibition', text);
  if (CONDITIONS.has(text)) return mark('condition', text);
  const number = /^\d+$/.test(text) ? text : NUMBER_WORDS.get(text);
  return number ? { kind: 'number', text, key: number } : { kind: 'word', text, key: keyOf(text) };
}

function keyOf(word: string): string {
  // Cyrillic words inflect at the end, in too many ways to list.
  const stemmed = /^[а-я]/.test(word) ? word.slice(0, 5) : stem(word);
  return SYNONYMS.get(stemmed) ?? stemmed;
}
