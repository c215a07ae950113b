/** The words by which an entry shows that it does not speak of the project as it is now. */

const anyOf = (...phrases: string[]): string => `(?:${phrases.join('|')})`;
/** Whole words only, and not as a part of a path or of a hyphenated name. */
const word = (...phrases: string[]): string => String.raw`(?<![\w/-])${anyOf(...phrases)}(?![\w/]|\.\w)`;
const cue = (...sources: string[]): RegExp => new RegExp(sources.join('|'), 'i');

const REMOVED = word(
  'removed|deleted|dropped|renamed|replaced|superseded|retired|moved|migrated|relocated|merged into|folded into',
  'gone|no longer|any ?more|obsolete|deprecated|dead code|unused|defunct|abandoned|reverted|eliminated|ripped out',
  'entfernt|gelöscht|umbenannt|ersetzt|supprimée?s?|renommée?s?|remplacée?s?|eliminad[oa]s?|removid[oa]s?',
  'renombrad[oa]s?|reemplazad[oa]s?|ya no',
);
const REMOVED_ELSEWHERE =
  '删除|刪除|删了|删掉|已删|退役|[(（]旧[)）]|移除|废弃|弃用|重命名|不再|已迁移|削除|廃止|移行済|リネーム|삭제|제거|폐기|удал[её]н|переименован';
const FORMER = word('legacy|formerly|former|previously|used to|originally|historical(?:ly)?|pre-rename|stale');

/** Anywhere in a sentence, these make it an account of what went away. */
export const TELLS_OF_REMOVAL = cue(REMOVED, REMOVED_ELSEWHERE, word('never existed|non-?existent'));
/** Anywhere in a sentence, these put it in the past without saying that anything went. */
export const SPEAKS_OF_PAST = cue(FORMER, word('was|were|had|the old|the earlier|the previous'));

/** Words that may be about a change, or may not. They count only against a name that had gone already. */
export const SPEAKS_OF_CHANGE = cue(
  REMOVED,
  REMOVED_ELSEWHERE,
  FORMER,
  word('renam\\w+|replac\\w+|remov\\w+|delet\\w+|migrat\\w+|refactor\\w*|rewr[io]t\\w+|regress\\w+|v\\d+'),
);
/** "Checked `a.ts`" tells what was done. */
export const REPORTS_A_DEED = /(?:^|[.—:] )(?:[A-Z][a-z]+ed|Built|Wrote|Made|Ran|Found) $/;
/** A sentence that opens so asks for the name to go. */
export const ASKS_FOR_REMOVAL = /^\W*(?:Replace|Remove|Delete|Rename|Retire|Migrate)\b/;
/** What follows a name that opens its entry, where the rest describes it. */
export const GLOSS_AFTER = /^\s*(?:[—–:]|--?)\s/;

/** A heading, or a line that introduces a list, under which everything is history. */
export const PAST_HEADING = cue(
  REMOVED,
  REMOVED_ELSEWHERE,
  FORMER,
  word('history|changelog|archived?|renames?|removals?|old|resolved|fixed|retrospective|post-?mortem'),
  word('files (?:reviewed|changed|touched|modified)|session log'),
);
/** A heading that opens with a date, or a note named as a log, records what was so on some day. */
export const LOG_HEADING = /^\W{0,3}\d{4}-\d\d-\d\d/;
export const LOG_FILE = /(?:[\\/_-](?:history|journal|changelog)|[_-]log|[\\/]session[_-]\d{4}[\d_-]{0,12})\.md$/i;
export const PLAN_HEADING = cue(word('to-?dos?|planned|roadmap|future|proposals?|proposed|ideas|next steps|backlog'));
export const EXAMPLE_HEADING = cue(word('examples?|naming'));

/** A remark at the top that disowns the whole note or section. */
export const BANNER = cue(
  `^\\W*(?:(?:status|note|warning|update)\\W+)?${word('historical|obsolete|outdated|superseded|deprecated|archived|removed|retired')}`,
  `${word('this (?:note|file|document|section|page|analysis|memory)|below')}.{0,80}${anyOf(REMOVED, FORMER, word('outdated|out of date|archived'))}`,
  word('kept for (?:history|reference|the record)|for historical'),
);

// The rest are tested against the words just before a name, or just after it. `§` stands for other code in a list.
const LIST = String.raw`(?:[\s,/(*_]|§|\b(?:an?|the|any|local|global|or|and|nor)\b){0,40}$`;
const ARROW = '(?:→|->|=>|⇒)';

/** The name that took over is present, whatever the sentence says of the one before it. */
export const SUCCESSOR_BEFORE = cue(
  `${word('(?:moved|renamed|migrated|relocated|extracted) (?:in)?to|(?:replaced|superseded) (?:by|with)|now(?: lives)?(?: in| at)?')}${LIST}`,
);
export const PREDECESSOR_BEFORE = cue(
  `${word('replac(?:es?|ing)|supersedes|(?:ported|extracted|split|copied|changed|switched) (?:out of|from)|old|earlier|previous|v\\d')}:?${LIST}`,
);
/** After a path, it mostly leads to the new one. */
export const ARROW_AFTER = cue(String.raw`^[\s*_]{0,4}${ARROW}`);
export const NEGATED_BEFORE = cue(
  `${word('no|not|never|without|avoid|instead of|rather than|neither')}${LIST}`,
  `${anyOf(word('not|never'), "n['’]t")} (?:re-?)?(?:use|create|add|call|import|introduce|keep|bring back)${LIST}`,
  `${anyOf(word('not|never'), "n['’]t")}.{0,60} any${LIST}`,
  '(?:不要|不用|没有|禁止)(?:使用)?\\s*$',
);
export const NEGATED_AFTER = cue(
  String.raw`^.{0,60}(?:\bnot|n['’]t) (?:yet )?(?:exist|present|there|created|implemented|committed|in (?:git|the repo))`,
  String.raw`^\W{0,4}(?:is|are) (?:missing|absent)`,
  '^.{0,10}(?:不存在|存在しない)',
);
export const EXAMPLE_BEFORE = cue(
  word(String.raw`e\.g\.?|for example|for instance|such as|say|something like`),
  '例如|例えば',
);
export const PLANNED = cue(
  word('todo|will|planned|plan to|going to|should (?:add|create)|to be (?:added|created)|proposed?'),
);
export const CREATED_BEFORE = cue(
  `${word('create|creates|add|write|writes|generate|generates|new')}(?: to| file)?${LIST}`,
);
/** Once an entry has turned to another repository, it stays there. */
export const OTHER_REPOSITORY = cue(
  word('(?:another|other|separate|sibling|their|downstream) (?:repo|repository|project)s?'),
);
export const ELSEWHERE = cue(
  OTHER_REPOSITORY.source,
  word('upstream'),
  word('on (?:the |an? |another )?(?:\\S+ )?branch|gitignored|git-ignored'),
);
