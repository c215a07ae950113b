/** What looks like the name of a function, a type, a constant or a variable. */

export interface SymbolShape {
  /** Where `text` starts in what was searched. */
  offset: number;
  text: string;
  names: string[];
}

const MIN_LENGTH = 3;
const MAX_LENGTH = 160;

/** `total`, `Cart.total()`, `Cart::total`, `Cart#total` or `cart->total`. */
const CHAIN = /(?<![\w\\-])[A-Za-z_]\w*(?:(?:\.|::|#|->|\\)[A-Za-z_]\w*)*(?:\(\))?/g;
/** A colour or a commit. */
const HEXADECIMAL = /^(?=.*\d)[\da-f]+$/i;
const SEPARATOR = /\.|::|#|->|\\/;
/** What may stand around a name in a code span that is still just about that name: `$HOME`, `<Cart />`, `total(a)`. */
const SIGIL = /^(?:\$\{?|\{\{|[@:&*<.#])?$/;
const TRAILER = /^(?:\(.*\)|<.*>|\[\]|[?!}>]{1,2}| ?\/>)?$/;

/** No ordinary word is spelt so: it has a hump or an underscore in it. */
export function isDistinctive(name: string): boolean {
  return /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[A-Za-z\d]_+[A-Za-z\d]|^_[A-Za-z]/.test(name);
}

/** The one symbol that a code span consists of. A plain word such as `test` is too likely to be something else. */
export function readSymbol(code: string): SymbolShape | undefined {
  const [shape] = code.length > MAX_LENGTH ? [] : chainsIn(code);
  if (!shape) return undefined;
  const rest = code.slice(shape.offset + shape.text.length);
  if (!SIGIL.test(code.slice(0, shape.offset)) || !TRAILER.test(rest)) return undefined;
  const isCall = shape.text.endsWith(')') || rest.startsWith('(');
  const isName = isCall || shape.names.length > 1 || /[A-Z_]/.test(shape.text);
  return isName ? shape : undefined;
}

/** The symbols in prose or in a longer piece of code, which must be recognisable by their spelling alone. */
export function findSymbols(text: string): SymbolShape[] {
  if (!/\(\)|_/.test(text) && !isDistinctive(text)) return [];
  return chainsIn(text).filter(
    ({ offset, text: chain, names }) =>
      text[offset + chain.length] !== '-' && (chain.endsWith(')') || names.some(isDistinctive)),
  );
}

function chainsIn(text: string): SymbolShape[] {
  return [...text.matchAll(CHAIN)]
    .filter(([chain]) => chain.length >= MIN_LENGTH && chain.length <= MAX_LENGTH && !HEXADECIMAL.test(chain))
    .map(({ 0: chain, index }) => ({ offset: index, text: chain, names: chain.replace('()', '').split(SEPARATOR) }));
}
