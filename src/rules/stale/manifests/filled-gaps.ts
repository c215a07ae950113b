/** Entries that say the project lacks something which a later commit added. */
import { rememberingEach, uniqueBy } from '../../../base/collections';
import { DAY_MS } from '../../../base/dates';
import { matchesInProse } from '../../../memory/prose';
import type { Entry } from '../../../memory/types';
import { citeCommit, type FileChange } from '../../../repo/history';
import { isOwnFile } from '../../../repo/manifests/formats';
import { TOOLS, type Tool } from '../../../repo/manifests/tools';
import { isUnder } from '../../../repo/path-set';
import { isCutOff, type Repo } from '../../../repo/repo';
import { commitEvidence } from '../../rule';
import type { Outdated, Spot } from '../outdated';
import type { Search } from '../search';

interface Thing {
  /** What prose calls it, as a pattern. */
  called: string;
  files: RegExp;
}

const filesOfTools = (wanted: (tool: Tool) => boolean): RegExp => {
  const names = TOOLS.filter(wanted).flatMap(({ files }) => files?.source ?? []);
  return new RegExp(names.join('|').replaceAll('^', '(?:^|/)'));
};

const THINGS: Thing[] = [
  {
    called: '(?:CI(?:/CD)?|continuous integration|GitHub Actions)(?: (?:pipeline|workflow|config|setup)s?)?',
    files:
      /^(\.github\/workflows\/.+\.ya?ml|\.gitlab-ci\.yml|\.circleci\/config\.yml|Jenkinsfile|azure-pipelines\.yml)$/,
  },
  { called: '(?:e2e|end-to-end) test(?:s| suite)', files: /(^|\/)(e2e\/.+|(playwright|cypress)\.config\.\w+)$/ },
  {
    called: '(?:automated |unit )?test(?:s| suite)',
    files: /[._](test|spec)\.\w+$|(^|\/)test_\w+\.py$|Test\.(java|kt|php)$/,
  },
  { called: 'Dockerfile|Docker (?:setup|image)', files: /(^|\/)Dockerfile$/ },
  { called: 'pre-commit(?: hooks?)?', files: /^(\.pre-commit-config\.yaml|\.husky\/pre-commit|lefthook\.ya?ml)$/ },
  { called: 'linter|linting', files: filesOfTools(({ job }) => job === 'linter') },
  { called: 'Python lint(?:er|ing)', files: filesOfTools(t => t.job === 'linter' && t.language === 'Python') },
  { called: 'formatter', files: filesOfTools(({ job }) => job === 'formatter') },
  { called: 'lock ?file', files: /(^|\/)([\w-]+\.lock|package-lock\.json|pnpm-lock\.yaml)$/ },
  { called: 'Makefile', files: /^Makefile$/ },
  { called: 'README', files: /^README(\.\w+)?$/i },
  { called: 'changelog', files: /^CHANGELOG(\.\w+)?$/i },
  { called: 'licen[cs]e(?: file)?', files: /^LICEN[CS]E(\.\w+)?$/i },
];

const NAMES = THINGS.map(({ called }) => `(${called})`).join('|');
/** A path with a folder, a leading dot or an extension. */
const PATH = String.raw`(?<path>\.?[\w-]{1,60}(?:[./][\w-]{1,60}){1,8}/?|\.?[\w-]{1,60}/|\.[\w-]{2,60})`;
const NONE = new RegExp(
  String.raw`(?<=^|[.:;,(|—-] {0,3}|(?<verb>\b(?:there is|there are|there's|has|have|is) )(?:still |currently )?|^ {1,40})` +
    String.raw`\b(?:no|zero) +(?:${NAMES}|${PATH})` +
    String.raw`(?<emphasis> +(?:exists?|yet|at all|configured|set up|in (?:this|the) (?:repo|repository|project)))*` +
    String.raw`(?= *(?:$|[,;:()|—]|\.(?: |$)|- ))`,
  'gi',
);
const NOT_THERE = new RegExp(
  String.raw`(?<![\w./-])(?:${NAMES}|${PATH}) +(?<emphasis>(?:does not|doesn't|do not|don't) (?:yet )?exist|(?:is not|isn't) (?:yet )?(?:set up|configured))` +
    String.raw`(?: yet)?(?= *(?:$|[,;:()|—]|\.(?: |$)))`,
  'gi',
);
/** "If there is no lock file, …" says nothing of this project. */
const CONDITION = /\b(if|when|whenever|unless|where|while|because|means|with|ensure|check)\b[^.;]*$/i;

interface Absence {
  at: Spot;
  /** Which files would be the thing. */
  matches: (path: string) => boolean;
  /** Said in a whole sentence about a thing that a project has once, so that little room is left for a narrower meaning. */
  outright: boolean;
}

export function findFilledGaps({ entries, repo, writtenAt }: Search): Outdated[] {
  const conflicts = entries.flatMap(absencesIn).flatMap(({ at, matches, outright }): Outdated | [] => {
    const present = repo.files.paths.find(path => matches(path) && isOwnFile(path));
    const first = present === undefined ? undefined : firstAddition(repo, matches);
    if (!first || isCutOff(repo, first.commit) || present === undefined) return [];

    // What was there as the line was written is not what its author missed.
    const written = writtenAt(at);
    const isLater = repo.history.isAfter(first.commit, written);
    // A note is often committed some hours after it was written.
    const mayBeLater = !written.exact || first.commit.time > written.time - DAY_MS;
    if (!isLater && !(outright && mayBeLater)) return [];
    const shown = repo.files.hasFile(first.path) ? first.path : present;
    const { path, commit } = repo.history.changesOf(shown).at(-1) ?? first;
    const fact = `The entry says "${at.text}", but ${path} was added in ${citeCommit(commit)}.`;
    const evidence = commitEvidence(commit);
    return { rule: 'contradiction', ...at, fact, evidence, premises: [{ path }], heedsDenial: false, cause: path };
  });
  return uniqueBy(conflicts, ({ file, line, cause }) => `${line} ${file} ${cause}`);
}

const absencesIn = rememberingEach((entry: Entry): Absence[] => {
  if (!/\b(no|zero|exist|set up|configured)\b/i.test(entry.text)) return [];
  const found = [NONE, NOT_THERE].flatMap(pattern => matchesInProse(entry, pattern));
  return found.flatMap(({ at, before, groups: { path, verb, emphasis } }) => {
    if (CONDITION.test(before)) return [];
    const thing = THINGS.find(({ called }) => new RegExp(`(?:^|no +|zero +)(?:${called})\\b`, 'i').test(at.text));
    const matches = (file: string): boolean =>
      path === undefined ? (thing?.files.test(file) ?? false) : isUnder(file, path.replace(/\/$/, ''));
    const outright = path === undefined && !/test/i.test(at.text) && (verb ?? emphasis) !== undefined;
    return { at: { ...at, text: at.text.replace(/ +/g, ' ') }, matches, outright };
  });
});

function firstAddition({ history }: Repo, matches: (path: string) => boolean): FileChange | undefined {
  return history.paths.paths
    .filter(path => matches(path) && isOwnFile(path))
    .flatMap(path => history.changesOf(path).slice(-1))
    .sort((a, b) => a.commit.time - b.commit.time)[0];
}
