const LONGEST = 300;
const MOST_WILDCARDS = 5;
const MOST_GROUPS = 4;

export const GLOB_LIMITS = `${LONGEST} characters, ${MOST_WILDCARDS} wildcards and ${MOST_GROUPS} groups`;

/** Globs come from the repository and become regular expressions. With these options none has a nested repeat. */
export const GLOB_OPTIONS = { dot: true, noextglob: true, regex: false } as const;

/** A glob of very many wildcards or alternatives could take for ever to try. */
export function isWithinGlobLimits(glob: string): boolean {
  const count = (pattern: RegExp): number => glob.match(pattern)?.length ?? 0;
  return glob.length <= LONGEST && count(/\*+/g) <= MOST_WILDCARDS && count(/[({]/g) <= MOST_GROUPS;
}
