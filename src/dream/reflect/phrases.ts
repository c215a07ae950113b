/** The English turns of phrase by which statements are known. */

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'), 'i');
const opensWith = (...patterns: string[]): RegExp => new RegExp(`^(?:${patterns.join('|')})\\b`, 'i');

/** A quick first test, which most messages fail. */
export const CUE = anyOf(
  String.raw`\b(?:always|never|prefer|remember|whenever|every time|from now on|going forward|future|as a rule)\b`,
  String.raw`\b(?:uses?|using|don['’]?t|do not|stop|avoid|no longer|anymore|told you|again|in mind|convention)\b`,
  String.raw`\b(?:decided|decision|chose|agreed|settled|go(?:ing)? with|stick(?:ing)? with|switch\w*|moved|migrated)\b`,
  String.raw`\b(?:standardi[sz]e|tried|(?:does|did|wo)(?:n['’]?t| not) work|^no\b)`,
);

// What may stand before a statement.
const CORRECTING = String.raw`no(?=[,.!:]| [-–—])|nope|wrong|stop(?=[,.!:])|again(?=[,:])|as I said|like I said|I(?:'ve| have)? (?:already |just )?(?:told you|said)(?: before| already)?(?: to| that)?`;
const LASTING = String.raw`from now on|going forward|in (?:the )?future|for future reference|as a rule|(?:remember|keep in mind)(?: that| to|(?=[,:]))|(?:rule|convention)(?=:)`;
const FILLER = String.raw`ok(?:ay)?|yes|also|and|but|so|oh|hey|please|actually|wait|btw|by the way|fyi|thanks|just|important|note(?=:)`;
export const LEAD_IN = new RegExp(
  `^(?:(?<correcting>${CORRECTING})|(?<lasting>${LASTING})|${FILLER})\\b[\\s,.:;!–—-]*`,
  'i',
);
export const LASTING_END = /,? (?:from now on|going forward|in (?:the )?future)$/i;

// How each kind of statement opens.
const PROJECT = String.raw`(?:this|our) (?:repo|repository|project|codebase|team)`;
export const PREFERENCE = opensWith(
  String.raw`(?:in ${PROJECT},? )?(?:(?:we|you) (?:should|must) |we |make sure (?:to|you) )?(?:always|never)`,
  String.raw`I (?:always|never) (?:want|use)|(?:I|we) (?:\w+ly |always )?prefer|I want you to (?:always|never)`,
  String.raw`(?:don't|do not) ever|(?:don't|do not|stop) .* (?:ever again|anymore|any more)`,
  String.raw`(?:in ${PROJECT},? )?we (?:only use|no longer|now use|(?:don't|do not) use)|our convention is`,
  String.raw`(?:in ${PROJECT},? we use|we use .*(?: here| now|, not|, never| instead of)|${PROJECT} uses .*, not)`,
  String.raw`(?:we use|use|prefer|avoid|don't|do not) .* (?:in|for|across) ${PROJECT}`,
  String.raw`(?:whenever|every time) you .*,? \w+|(?:when|before|after) [^,]*, (?:always|never)`,
  // "The button should always be blue" specifies a task; "commit messages must always…" is about all of a kind.
  String.raw`(?!the |this |that |it |they )(?:\w+ ){0,2}\w+s (?:should|must) (?:always|never)`,
);
export const DECISION = opensWith(
  String.raw`(?:we|I)(?:'ve| have)? (?:decided|chose|chosen|agreed|settled on|switched|moved (?:to|from|off)|migrated)`,
  String.raw`(?:we're|we are|I'm|we'll|we will) (?:go(?:ing)? with|stick(?:ing)? with|switch(?:ing)? to)`,
  String.raw`let's (?:go with|stick with|switch to|standardi[sz]e on|use .* (?:instead of|rather than|over))`,
  String.raw`decision(?=:)`,
);
const FAILED = String.raw`(?:did|does|wo)(?:n't| not) (?:work|help|scale)|failed|broke|was (?:too|a dead end)|made \w+ worse`;
export const DEAD_END = opensWith(
  String.raw`(?:we|I)(?:'ve| have)? (?:already )?tried .* (?:${FAILED})`,
  String.raw`(?:don't|do not) (?:bother|try) .*(?:${FAILED})`,
);
export const CANNOT_WORK =
  /^(?!it |that |this |the |still )\S.* (?:does|wo)(?:n't| not) work (?:here|with|on|in|for)\b/i;
export const ORDER = opensWith(String.raw`use|don't|do not|stop \w+ing|avoid|prefer|we use`);

// What looks like a statement and is none.
export const FOR_THE_MOMENT = anyOf(
  String.raw`\b(?:for now|right now|this time|this once|today|tonight|tomorrow|yet|temporarily|for the moment)\b`,
  String.raw`\b(?:this|that|these|those) (?!repo|project|codebase|team|machine)(?:one|PR|task|session|branch|commit|change|file|function|method|test|case|line|page|component|bug|ticket|run)s?\b`,
  String.raw`\b(?:maybe|perhaps|not sure|I guess|I wonder)\b`,
);
/** "Never mind" and "we never finished that" set no rule. */
export const NO_RULE =
  /^(?:we )?(?:always|never) (?:mind|\w+[^e\s]ed|\w+s(?<!ss|us)|got|had|did|saw|said|thought|knew|ran|was|were|been|seen|heard|made|wrote)\b/i;
/** A note cannot say what "it" was. */
export const DANGLING =
  /^(?:\S+ ){1,3}(?:it|that|this|them|those|these)(?:$| (?:again|like|way|here|in|to|for|with|before|after)\b)/i;

/** Where the reason starts: at "because", or after a dash or comma that "it" or "otherwise" follows. */
export const REASON =
  /,? \(?(?:because|since(?= (?:it|they|we|the|that|our)\b)|so that|as(?= (?:it|they)\b))\b|[,;:] (?=it |it's |they |otherwise )| [-–—] (?=it\b|they |otherwise |the |we )/i;
/** A next sentence that explains the one before. */
export const GIVES_REASON = opensWith(String.raw`because|otherwise|the reason|(?:it|they)(?:'s|'re)?(?= )`);
