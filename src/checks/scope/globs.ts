import picomatch from 'picomatch';

const LONGEST_GLOB = 300;
const MOST_WILDCARDS = 5;

/** An exclusion need not match anything, and a glob of very many wildcards could take for ever to try. */
export function canJudge(glob: string): boolean {
  const wildcards = glob.match(/\*+/g)?.length ?? 0;
  return !glob.startsWith('!') && glob.length <= LONGEST_GLOB && wildcards <= MOST_WILDCARDS;
}

/** The agent matches as `.gitignore` does: a bare name at any depth, and a folder with all that is in it. */
export function matcherOf(glob: string): (path: string) => boolean {
  const bare = glob
    .normalize('NFC')
    .replace(/\/\*\*$/, '')
    .replace(/\/$/, '');
  const pattern = bare.includes('/') ? bare.replace(/^\//, '') : `**/${bare || '*'}`;
  const matches = picomatch([pattern, `${pattern}/**`], { dot: true, nocase: true, noextglob: true });
  // Brackets and parentheses are also plain characters in the folder names of web frameworks.
  const literal = folderPart(glob, /[*?{]/);
  const isLiteral = (path: string): boolean => /[[(]/.test(literal) && `${path}/`.startsWith(`${literal}/`);
  return path => matches(path.normalize('NFC')) || isLiteral(path);
}

/** The part before the first segment with a wildcard: `src/api` of `src/api/*.ts`. */
export function folderPart(glob: string, wildcard = /[*?{[]/): string {
  const segments = glob.split('/').filter(Boolean);
  const first = segments.findIndex(segment => wildcard.test(segment));
  return segments.slice(0, first < 0 ? undefined : first).join('/');
}
