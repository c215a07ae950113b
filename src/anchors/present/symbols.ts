import { isDistinctive } from '../find/symbols';
import { Role } from '../source/declaration';
import { isTest } from '../source/kinds';
import type { Code, Site } from './code';

/** The one declaration that a chain of names means. `nearby` are the files that its entry names. */
export function declarationOf(code: Code, names: readonly string[], nearby: ReadonlySet<string>): Site | undefined {
  const name = names.at(-1) ?? '';
  const owner = names.length > 1 ? code.get(names.at(-2) ?? '') : undefined;
  const isOwned = ({ path }: Site): boolean =>
    owner !== undefined &&
    (owner.sites.some(site => site.path === path && site.role === Role.definition) ||
      path
        .toLowerCase()
        .split(/[/.]/)
        .includes(names.at(-2)?.toLowerCase() ?? '/'));
  const isVouchedFor = (site: Site): boolean => nearby.has(site.path) || isOwned(site);
  // `res.json()` is not this project's `json`, and a local variable is meant only where the entry names its file.
  const standsAlone = ({ role }: Site): boolean => role > Role.local && (!owner || isDistinctive(name));
  const rank = (site: Site): number =>
    Number(isOwned(site)) * 16 + Number(nearby.has(site.path)) * 8 + Number(!isTest(site.path)) * 4 + site.role;

  const [best, second] = (code.get(name)?.sites ?? [])
    .filter(site => site.role > Role.use && (isVouchedFor(site) || standsAlone(site)))
    .sort((a, b) => rank(b) - rank(a));
  return best && second && rank(best) === rank(second) ? undefined : best;
}
