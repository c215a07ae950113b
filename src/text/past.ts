/** The English words that put a statement in the past, each list within the next. They are frozen, and license no edit. */

/** These do so in any sentence. */
export const PAST_AUXILIARIES = 'was|were|had';
/** These also tell that a state has ended, and are seldom a participle that describes today's. */
export const PAST_STATES = `${PAST_AUXILIARIES}|did(?:n't)?|used|ran|stayed|worked|lasted|supported`;
/** Any verb in its past form, which may be a participle. */
export const PAST_VERBS = String.raw`${PAST_STATES}|\w{2,}[^e\W]ed|agreed|broke|made|found|said|told|went|wrote|chose|began|built`;
