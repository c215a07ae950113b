/** Finding and masking credentials, with secretlint's recommended rules. */

/** Offsets in UTF-16 units; `end` is excluded. */
export interface SecretRange {
  start: number;
  end: number;
  /** Whose credential it is, such as `github`. */
  kind: string;
}

export const MASK = '[secret]';

const TOKEN_PREFIX = /\b(?:xox[a-z]-|xapp-|glpat-|sk-|hv[sbr]\.|SG\.|dckr_|figd_|shp[a-z]{2}_|gh[pousr]_|npm_|vc.?_)/;
const OTHER_SIGN = /PRIVATE KEY|_authToken=|hooks\.slack\.com|secret_?access|:\/\/[^\s/:]{1,256}:[^\s/]{1,256}@/i;
const LONG_RUN = /[A-Za-z0-9]{20,}/g;
const COMMIT_ID = /^[0-9a-f]+$/;

/** A value that its name gives away, as in `DB_PASSWORD=…`, `"apiKey": "…"`, `--token …` or `Bearer …`. */
const SECRET_NAME = String.raw`(?:password|passwd|secret|token|(?:api|access|secret|private)[_-]?key)`;
const NAMED_VALUE = new RegExp(
  String.raw`(${SECRET_NAME}(?:=|["']? ?[:=] ?["'])|--${SECRET_NAME} (?!-)|\bBearer (?=\S{16}))[^\s"'$<[{][^\s"']{3,}`,
  'gi',
);
const LABELLED_VALUE = new RegExp(String.raw`(${SECRET_NAME}(?::| is) )(?=[^\s\d]{0,64}\d)[^\s"'$<[{]{6,}`, 'gi');

/** Most text has nothing like a credential in it, and is cleared without loading the rules. */
export function mayHoldSecret(text: string): boolean {
  if (TOKEN_PREFIX.test(text) || OTHER_SIGN.test(text)) return true;
  return (text.match(LONG_RUN) ?? []).some(run => !COMMIT_ID.test(run));
}

/** Credentials of a known form, in order and without overlaps. */
export async function findSecrets(text: string): Promise<SecretRange[]> {
  if (!mayHoldSecret(text)) return [];
  const { scanForSecrets } = await import('./secretlint');
  const ranges: SecretRange[] = [];
  for (const range of (await scanForSecrets(text)).sort((a, b) => a.start - b.start)) {
    const last = ranges.at(-1);
    if (last && range.start < last.end) last.end = Math.max(last.end, range.end);
    else ranges.push(range);
  }
  return ranges;
}

/** For text that is shown, stored or sent. It errs towards masking, so it also hides values named as secrets. */
export async function maskSecrets(text: string): Promise<string> {
  let masked = '';
  let position = 0;
  for (const { start, end } of await findSecrets(text)) {
    masked += text.slice(position, start) + MASK;
    position = end;
  }
  return (masked + text.slice(position)).replace(NAMED_VALUE, `$1${MASK}`).replace(LABELLED_VALUE, `$1${MASK}`);
}
