/** Entries that give a runtime or a dependency a version which no manifest allows. */
import { groupBy, rememberingEach } from '../../../base/collections';
import { matchesInProse } from '../../../memory/prose';
import type { Entry } from '../../../memory/types';
import { citeCommit, momentOf } from '../../../repo/history';
import { findManifestLosses, requirementsOf } from '../../../repo/manifests/past';
import type { Manifests } from '../../../repo/manifests/present';
import { runtimeName } from '../../../repo/manifests/runtimes';
import type { Requirement } from '../../../repo/manifests/types';
import { agrees, isSameVersion, readRange, type Version } from '../../../repo/manifests/versions';
import { noteAt } from '../../../snapshot/snapshot';
import { commitEvidence } from '../../rule';
import type { Outdated, Spot } from '../outdated';
import { lineAt, type ManifestSearch } from '../search';

interface Declared extends Requirement {
  path: string;
  isRuntime: boolean;
  versions: Version[];
}

interface VersionClaim {
  at: Spot;
  name: string;
  /** As written: `3.11.4`. */
  number: string;
  said: Version;
  /** The entry says in so many words that the project uses it. */
  outright: boolean;
}

const NAMED_VERSION =
  /(?<![\w@/.-])(?<name>@?[a-z][\w./-]{0,60}?)(?:@| {0,3}(?::|\||version| ) {0,4})(?<least>>= ?|≥ ?)?[v^~]?(?<number>\d{1,3}(?:\.\d+){0,2})(?:\.x)?(?<orLater>\+| or (?:later|newer|higher))?(?![\w%/-]|[.,]\d)/gi;
const USED =
  /\b(?:uses?|using|requires?|needs|targets?|follow|(?:runs?|running|we're|are|is) on|pinned (?:to|at)|built (?:with|on)|(?:runtime|stack|requirements?|language|framework) *(?::|is)) +$/i;
/** "Since Node 18" and "fixed in React 19" stay true after any upgrade. */
const ABOUT_THAT_VERSION =
  /\b(?:since|in|from|before|after|until|than|to|of|against|under|on|for|at|unlike|if|when) +$/i;
/** An item in a list of what the project is built with, as against the subject of "React 19 drops…". */
const ENDS_ITEM = /^ *(?:$|[,;|)(+·/—–]|\.(?: |$)|- |(?:and|with|LTS)\b)/;

/** Prose writes Next.js, Tailwind and Spring Boot for `next`, `tailwindcss` and `spring-boot`. */
const nameKey = (name: string): string => runtimeName(name).replace(/(?<=...)(js|css)$/, '');

export async function findOutdatedVersions(search: ManifestSearch): Promise<Outdated[]> {
  const { entries, manifests } = search;
  const declared = groupBy(declarationsOf(manifests), ({ name }) => nameKey(name));
  const conflicts: Outdated[] = [];
  for (const claim of entries.flatMap(claimsOf)) {
    const present = declared.get(claim.name);
    if (!present || present.some(({ versions }) => versions.some(version => agrees(claim.said, version)))) continue;
    conflicts.push(...(await judge(claim, present, search)));
  }
  return conflicts;
}

function declarationsOf({ all }: Manifests): Declared[] {
  const shallowFirst = all.toSorted((a, b) => a.path.split('/').length - b.path.split('/').length);
  return shallowFirst.flatMap(manifest =>
    requirementsOf(manifest)
      .map(each => ({
        ...each,
        path: manifest.path,
        isRuntime: manifest.runtimes.includes(each),
        versions: readRange(each.version),
      }))
      .filter(({ versions }) => versions.length > 0),
  );
}

const claimsOf = rememberingEach((entry: Entry): VersionClaim[] => {
  if (!/\d/.test(entry.text)) return [];
  return matchesInProse(entry, NAMED_VERSION).flatMap(({ at, before, after, groups }) => {
    const { name = '', number = '', least, orLater } = groups;
    const outright = USED.test(before);
    const isListed = ENDS_ITEM.test(after) && !ABOUT_THAT_VERSION.test(before);
    // "Go 2 levels up" and "needs node 3 of the graph".
    const isCount = !number.includes('.') && /^(go|python|ruby|rust|php)$/i.test(name);
    if (isCount || !(outright || isListed)) return [];
    const parts = number.split('.').slice(0, 2).map(Number);
    const said: Version = { parts, kind: (least ?? orLater) ? 'minimum' : 'pin' };
    return { at, name: nameKey(name), number, said, outright };
  });
});

async function judge(
  claim: VersionClaim,
  present: [Declared, ...Declared[]],
  search: ManifestSearch,
): Promise<Outdated[]> {
  const { at, number, said } = claim;
  const { manifests, repo } = search;
  // With the Markdown that stands between the name and the number.
  const text = lineAt(search, at).slice(at.column - 1, at.column - 1 + at.text.length);
  const wasSo = ({ name, version }: Requirement): boolean =>
    nameKey(name) === claim.name && readRange(version).some(each => isSameVersion(said, each));
  const paths = present.map(({ path }) => path);
  const loss = (await findManifestLosses(repo, paths)).find(({ versions }) => versions.some(wasSo));
  // A number after a dependency's name may count anything.
  if (!loss && !claim.outright && !present[0].isRuntime) return [];

  const { name, version, path } = present.find(each => each.path === loss?.path) ?? present[0];
  const fact = `${path} has ${name} ${version}${loss ? `, changed in ${citeCommit(loss.commit)}` : ''}.`;
  const numbers = new Set(
    present.flatMap(({ versions }) => versions.map(v => v.parts.slice(0, said.parts.length).join('.'))),
  );
  const [replacement] = numbers;
  const declaration = manifests.quote(path, name, version.replace(/^\D+/, ''));
  const rewrite = { line: at.line, column: at.column + text.lastIndexOf(number), text: number };
  return [
    {
      rule: 'contradiction',
      ...at,
      text,
      fact: `The entry says ${text}, but ${fact}`,
      evidence: [declaration, ...commitEvidence(loss?.commit)],
      premises: [{ path, text: declaration.line === undefined ? version : declaration.quote }],
      change: loss && momentOf(loss.commit),
      heedsDenial: true,
      doubt: loss || claim.outright ? undefined : 'No commit changed that version.',
      // In a note, a library's version mostly says which version a finding was about.
      onRequest: (noteAt(search, at).note.role === 'topic' && !present[0].isRuntime) || undefined,
      cause: fact,
      rewrites: replacement !== undefined && numbers.size === 1 ? [{ ...rewrite, replacement }] : undefined,
    },
  ];
}
