/** Hiding secrets in any plain data, also where a title or a quote has cut one short. */
import { findSecrets, MASK } from './secrets';

export type Conceal = <T>(data: T) => T;

/** A run of this many characters from a secret is hidden wherever it stands. */
const FRAGMENT = 12;
const PASSWORD_IN_URL = /(?<=:\/\/[^\s/:]{1,256}:)[^\s/]{1,256}(?=@)/;
const ARMOUR = /-{5}(?:BEGIN|END) [A-Z ]{1,40}-{5}/g;
const SHORTEST = 4;

/** The parts of a finding that are secret: a URL's password but not its host, a key's lines but not its armour. */
export function secretParts(found: string): string[] {
  const parts = PASSWORD_IN_URL.exec(found) ?? found.replace(ARMOUR, ' ').split(/\s+/);
  return parts.filter(part => part.length >= SHORTEST);
}

/** Hides these findings of `findSecrets` in every string of the data. */
export function concealing(found: readonly string[]): Conceal {
  const parts = [...new Set(found.flatMap(secretParts))];
  if (parts.length === 0) return data => data;
  const fragments = new Set(parts.flatMap(fragmentsOf));
  // A short password may be an everyday word, so it is hidden only where it stands as a password.
  const short = parts.filter(part => part.length < FRAGMENT);
  const hide = (text: string): string =>
    short.reduce((rest, part) => rest.replaceAll(`:${part}@`, `:${MASK}@`), hideFragments(text, fragments));
  return data => mapStrings(data, hide) as typeof data;
}

/** Scans the data itself, and hides what is found there. */
export async function concealerFor(data: unknown): Promise<Conceal> {
  const texts = new Set<string>();
  mapStrings(data, text => (texts.add(text), text));
  const whole = [...texts].join('\n');
  // A diff's marks would break up a key of several lines.
  const text = whole.replace(/^[-+ ](?=-{5}[A-Z]|[A-Za-z0-9+/=]{4})/gm, '');
  return concealing((await findSecrets(text)).map(({ start, end }) => text.slice(start, end)));
}

/** For all data that leaves the core to be shown. */
export async function concealed<T>(data: T): Promise<T> {
  return (await concealerFor(data))(data);
}

function fragmentsOf(text: string): string[] {
  return Array.from({ length: Math.max(0, text.length - FRAGMENT + 1) }, (_, at) => text.slice(at, at + FRAGMENT));
}

function hideFragments(text: string, fragments: ReadonlySet<string>): string {
  let shown = '';
  let hiddenTo = -1;
  for (let at = 0; at + FRAGMENT <= text.length; at++) {
    if (!fragments.has(text.slice(at, at + FRAGMENT))) continue;
    if (at > hiddenTo) shown += text.slice(Math.max(hiddenTo, 0), at) + MASK;
    hiddenTo = at + FRAGMENT;
  }
  return shown + text.slice(Math.max(hiddenTo, 0));
}

/** A `file` is left whole, since the faces open it. */
function mapStrings(data: unknown, change: (text: string) => string): unknown {
  if (typeof data === 'string') return change(data);
  if (Array.isArray(data)) return data.map(item => mapStrings(item, change));
  if (typeof data !== 'object' || data === null || Object.getPrototypeOf(data) !== Object.prototype) return data;
  return Object.fromEntries(
    Object.entries(data).map(([key, value]) => [key, key === 'file' ? value : mapStrings(value, change)]),
  );
}
