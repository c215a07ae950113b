/** The few words whose meaning the comparison must know. All others count only as the same or not the same. */
import { stem } from '../../base/words';

const listOf = (text: string): string[] => text.trim().split(/\s+/);
const wordsOf = (text: string): ReadonlySet<string> => new Set(listOf(text));
const stemsOf = (text: string): ReadonlySet<string> => new Set(listOf(text).map(stem));

function rowsByWord(rows: string[]): ReadonlyMap<string, ReadonlySet<string>> {
  return new Map(rows.map(stemsOf).flatMap(row => [...row].map(word => [word, row] as const)));
}

/** Words that a paraphrase adds or drops freely. */
export const FILLERS = wordsOf(`
  a an the this that these those it its they them their there here we our us you your i my me he she his her s
  is are was were be been being am do does did done has have had having will would shall should must can could may
  of to in on at by over for from with as into via through per and or so then than also too just still now currently
  already always ever all any each every both some such very really please make sure ensure remember note important
  use uses used using prefer prefers preferred want wants which who that what where how why because since eg ie etc
  but however instead rather longer anymore yet
  el la los las un una de del en con por para que y es son se al lo siempre usar usa
  der die das den dem ein eine einen und ist sind mit von zu im für auf wird werden immer
  le les une des du et est sont avec pour dans sur toujours ne
  os um uma em com do da são sempre
  и в на с для это всегда
  的 了 是 在 请 使用 必须 始终 总是 一律 必ず 常に 반드시 항상 필수 시 사용 은 는 이 가 을 를 의 에 로 으로 에서 와 과
`);

/** They deny the rest of their phrase. */
export const NEGATIONS = wordsOf(`
  no not never none nor neither nothing cannot dont without avoid avoids zero
  nunca jamás sin nicht nie niemals kein keine keinen ohne jamais pas sans não sem non mai senza не нет никогда без
  不 不要 不得 不能 不用 不再 不可 无需 没有 别 勿 请勿 严禁 切勿
`);

/** They deny the whole phrase that they stand in. */
export const PROHIBITIONS = wordsOf(`
  forbidden banned prohibited disallowed 禁止 ない ません 금지 않 마세요 말 없 안
`);

/** They tie a claim to a case, so that a claim about another case does not meet it. */
export const CONDITIONS = wordsOf(`
  if when whenever unless except until while during otherwise si cuando wenn falls quand если 如果 除非 場合 경우
`);

/** A number after one of these says which, not how many. */
export const NUMBERED_THINGS = stemsOf(`
  phase step stage sprint round cycle wave part layer level tier option case issue pr ticket bug task item line
  section chapter figure table milestone migration rule adr rfc day week session batch attempt scenario finding gap
  note entry fact lesson topic action example appendix question problem pattern approach variant epic story
`);

/** Each row holds settings of which a claim may be true in one and false in another. */
const SETTING_ROWS = [
  'unit integration e2e smoke acceptance',
  'frontend backend mobile desktop',
  'client server',
  'local dev development staging production prod ci',
  'linux macos mac windows ios android',
  'debug release',
];
export const SETTINGS = rowsByWord(SETTING_ROWS);

/** Each row holds tools of which a project uses one. */
const TOOL_ROWS = [
  'npm pnpm yarn bun',
  'pip poetry uv pipenv conda',
  'jest vitest mocha',
  'pytest unittest',
  'rspec minitest',
  'maven gradle',
  'webpack vite',
  'postgres mysql mariadb sqlite mongodb',
];
export const TOOLS = rowsByWord(TOOL_ROWS);

/** Each row holds values that exclude each other. */
const RIVAL_ROWS = [
  ...TOOL_ROWS,
  'tabs spaces',
  'single double',
  'main master develop trunk',
  'rebase merge squash',
  'camelcase snakecase kebabcase pascalcase',
  'true false',
  'enabled disabled',
  'required optional',
  'before after',
  'public private',
  'sync async',
  'synchronous asynchronous',
  'ascending descending',
  'uppercase lowercase',
  'lf crlf',
  'english spanish german french portuguese chinese japanese korean',
  'monday tuesday wednesday thursday friday saturday sunday',
  'hourly daily weekly monthly',
];
export const RIVALS = rowsByWord(RIVAL_ROWS);
export const ALTERNATIVES = new Map([...SETTINGS, ...RIVALS]);

/** Words that mean the same in notes, each with the one that stands for it. */
const SYNONYM_ROWS = [
  'need require necessary',
  'remove delete',
  'directory folder dir',
  'repo repository',
  'config configuration',
  'db database',
  'run execute',
  'docs doc documentation',
  'dependency dep',
  'env environment',
  'postgres postgresql',
  'production prod',
  'dev development',
  'before prior',
  'second sec s',
  'minute min',
];
export const SYNONYMS: ReadonlyMap<string, string> = new Map(
  SYNONYM_ROWS.flatMap(row => {
    const [first = '', ...others] = listOf(row).map(stem);
    return others.map(other => [other, first] as const);
  }),
);

export const NUMBER_WORDS: ReadonlyMap<string, string> = new Map(
  listOf('two three four five six seven eight nine ten eleven twelve').map((word, at) => [word, String(at + 2)]),
);

/** Verbs and nouns that only tie a thing to its value. */
export const LINKING_WORDS = stemsOf(`
  run listen serve start set default configured allow need take live stored located kept go write written expire last
  project repo app package manager code new directly every value number
  switch migrate keep under limit max maximum
`);

/** Words of a claim that something is there. */
export const PRESENCE_WORDS = wordsOf('exists exist added implemented creates created delivered shipped has have');

/** They show that an entry tells of the past or of a plan, and so claims nothing about today. */
export const OTHER_TIME_WORDS = wordsOf(`
  was were had old former formerly previously originally earlier legacy obsolete stale deprecated historical
  removed deleted dropped retired gone renamed rename replaced replaces superseded moved migrated
  missing lacks would could will should todo planned plan proposed propose idea future consider maybe example
`);

/** Headings under which entries name what is not to be done, or is not so. */
export const NEGATIVE_HEADING =
  /^\W{0,4}(?:don['’]?ts?|do not|never|avoid|anti-?patterns?|non-?goals?|bad|wrong|forbidden|rejected|out of scope|what not|禁止)/i;

export const PLAN_HEADING =
  /\b(?:ideas?|recommend\w*|propos\w+|roadmap|backlog|to-?dos?|next steps|future|wish\w*|improvements|opportunities)\b/i;
export const PLAN_LABEL = /^(?:todo|fix|idea|plan|proposal|recommendation|next)\s?:/i;

/** In seconds or bytes. */
export const UNITS: ReadonlyMap<string, number> = new Map(
  Object.entries({
    ms: 0.001,
    second: 1,
    minute: 60,
    hour: 3600,
    day: 86_400,
    week: 604_800,
    kb: 1e3,
    mb: 1e6,
    gb: 1e9,
  }).map(([unit, factor]) => [stem(unit), factor]),
);
