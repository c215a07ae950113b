/** Finds, in English prose, the bans that a guard can enforce. One with any exception but "ask first" is passed over. */
import { uniqueBy } from '../base/collections';
import { isWithinGlobLimits } from '../base/globs';
import type { Guard } from './guard';

export type Ban = Pick<Guard, 'on' | 'pattern' | 'action'>;

const { raw } = String;
const OUTRIGHT = raw`never|must not|under no circumstances`;
const GIT_VERBS: Record<string, string> = {
  'force push': 'git push --force',
  push: 'git push',
  commit: 'git commit',
  rebase: 'git rebase',
  amend: 'git commit --amend',
};
const GIT_VERB = raw`(?:git )?(?:force[- ]push|push|commit|rebase|amend)\b`;
const THING = raw`(?:\x60[^\x60\n]{1,80}\x60|${GIT_VERB})`;
const ban = (openings: string): RegExp =>
  new RegExp(
    raw`\b(?:${openings})(?: ever)? (?:(run|use|execute|call|do) |(edit|modify|change|touch) )?(${THING}(?:(?:,? or |, |/)${THING}){0,5})`,
    'gi',
  );
const [OUTRIGHT_BAN, ANY_BAN] = [ban(OUTRIGHT), ban(raw`${OUTRIGHT}|do not|don['’]?t`)];

const COMMAND = /^[a-z][\w-]*(?: [\w.:=/@+-]+)+$/;
const KNOWN_PROGRAM =
  /^(?:git|gh|npm|npx|pnpm|yarn|bun|pip3?|uv|poetry|cargo|go|make|docker|kubectl|terraform|rm|sudo) /;
const FILE = /^(?=.*[./])(?![/~]|\.\.)[\w.*/@-]+$/;
const CLAUSE_END = /[.;:!(—–]|, (?!unless|except|without|but)| - | because\b/;
const ASK_FIRST =
  /^,? (?:without|unless|until|before) (?:[\w'’]+ ){0,4}(?:ask(?:s|ed|ing)?|approv\w+|permission|confirm\w*|consent|told|tells?|says? so|request\w*|instruct\w*)\b/i;
/** With one of these the ban is not outright, and a guard would block too much. */
const EXCEPTION =
  /\b(?:unless|without|except|but|when|while|if|before|after|until|only|on|in|inside|from|for|against|with|to|directly|yet)\b/i;
const BY_HAND = /^ (?:by hand|manually|directly)\b/i;

/** "Don't" is often meant for the moment, so it counts only where `outright` is false. */
export function bansIn(markdown: string, { outright }: { outright: boolean }): Ban[] {
  const text = markdown.replace(/\s+/g, ' ').replace(/(`[^`]*`)|\*\*|__/g, '$1');
  const bans = [...text.matchAll(outright ? OUTRIGHT_BAN : ANY_BAN)].flatMap(match => {
    const [whole, verb = '', edits, things = ''] = match;
    const after = text.slice(match.index + whole.length);
    const [rest = ''] = (edits ? after.replace(BY_HAND, '') : after).slice(0, 120).split(CLAUSE_END, 1);
    const action = ASK_FIRST.test(rest) ? 'ask' : 'deny';
    const named = things.match(new RegExp(THING, 'gi')) ?? [];
    // A verb with an object, as in "never commit secrets" or "never commit `.env`", does not ban the verb.
    const isQualified = named.at(-1)?.startsWith('`') ? EXCEPTION.test(rest) : rest.trim() !== '';
    if (action === 'deny' && isQualified) return [];
    return named.flatMap((thing): Ban[] => {
      const pattern = edits ? fileIn(thing) : commandIn(thing, /run|execute/i.test(verb));
      return pattern === undefined ? [] : [{ on: edits ? 'edit' : 'command', pattern, action }];
    });
  });
  return uniqueBy(bans, ({ pattern }) => pattern).filter(({ pattern }) => !isRecommended(pattern, text));
}

export function withoutGuards(bans: readonly Ban[], guards: readonly Guard[]): Ban[] {
  return bans.filter(ban => !guards.some(({ on, pattern }) => on === ban.on && pattern === ban.pattern));
}

function fileIn(thing: string): string | undefined {
  const code = thing.slice(1, -1);
  return thing.startsWith('`') && FILE.test(code) && isWithinGlobLimits(code) ? code : undefined;
}

/** A span that is not said to be run may be code, as in "never use `as any`", or the tail of a command. */
function commandIn(thing: string, isRun: boolean): string | undefined {
  if (!thing.startsWith('`')) return GIT_VERBS[thing.toLowerCase().replace('git ', '').replace('-', ' ')];
  const code = thing.slice(1, -1);
  return COMMAND.test(code) && (isRun || KNOWN_PROGRAM.test(code)) ? code : undefined;
}

/** "Never `pytest -x`; use `uv run pytest -x`" bans a way of starting it, and a guard would block both. */
function isRecommended(pattern: string, text: string): boolean {
  const instead = [...text.matchAll(/(?<!(?:never|not|n['’]t) )\b(?:use|run|prefer) `([^`]+)`/gi)];
  return instead.some(([, code = '']) => code !== pattern && ` ${code} `.includes(` ${pattern} `));
}
