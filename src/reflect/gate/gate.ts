/** The one way from a candidate to a proposal, whoever thought of it. Most candidates should end here. */
import { maskSecrets } from '../../base/secrets';
import type { Draft } from '../../edits/draft';
import { REPEATED_CORRECTION, reworded, writtenBy, type Candidate, type Dropped, type Verdicts } from '../candidate';
import type { Occurrence } from '../directive-groups';
import { hasRoom, hasTarget, isGrounded, isNew, stillHolds, twinIn, type Check } from './checks';
import { draftOf } from './drafts';
import { locateQuotes, type GateResult, type QuotedCandidate, type Sources } from './quotes';
import { findSingleFile } from './single-file';
import { tryAgainstCode } from './trial';

export const MOST_PROPOSALS = 10;
/** Trying candidates against the code costs a check, so they go in batches until the run is full. */
const BATCH = 3 * MOST_PROPOSALS;

export interface GateContext extends Sources {
  /** What people said in the turns in scope and in all later ones. */
  occurrences: readonly Occurrence[];
}

export async function gate(candidates: readonly Candidate[], context: GateContext): Promise<Verdicts> {
  const isRepeat = ({ kind }: Candidate): number => Number(kind === REPEATED_CORRECTION);
  const queue = candidates.toSorted((a, b) => isRepeat(b) - isRepeat(a));
  const passed: QuotedCandidate[] = [];
  const dropped: Dropped[] = [];
  const deferred: Candidate[] = [];
  if (queue.length === 0) return { drafts: [], dropped, postponed: [] };

  const { snapshot, occurrences } = context;
  const checks = [
    findSingleFile(context),
    isGrounded,
    hasTarget(snapshot),
    isNew(snapshot),
    hasRoom(snapshot),
    stillHolds(occurrences),
  ];
  while (queue.length > 0 && passed.length < MOST_PROPOSALS) {
    const batch = await withoutSecrets(context, queue.splice(0, BATCH), dropped);
    const results = await runChecks(batch, checks, context);
    for (const [at, candidate] of batch.entries()) {
      const result = results[at] as GateResult;
      const final = typeof result === 'string' ? result : (twinIn(passed, result) ?? result);
      if (typeof final === 'string') dropped.push({ title: candidate.title, why: final });
      else if (passed.length < MOST_PROPOSALS) passed.push(final);
      else deferred.push(candidate);
    }
  }

  const postponed = [...deferred, ...queue];
  if (postponed.length > 0) {
    const why = `a run shows ${MOST_PROPOSALS} at most; their sessions stay due`;
    dropped.push({ title: `${postponed.length} more`, why });
  }
  return {
    drafts: await Promise.all(passed.map(each => maskedDraft(context, each))),
    dropped: await Promise.all(dropped.map(maskedTexts)),
    postponed,
  };
}

/** One result for each candidate, in order. */
async function runChecks(batch: Candidate[], checks: Check[], context: GateContext): Promise<GateResult[]> {
  const located = await locateQuotes(batch, context);
  const now = context.snapshot.project.surroundings.now().getTime();
  const open = (candidate: Candidate): GateResult => {
    const quotes = candidate.quotes.flatMap(quote => located.get(quote) ?? []);
    if (candidate.quotes.length === 0) return 'it quotes nothing';
    if (quotes.length < candidate.quotes.length) return 'a quote does not occur in the session or file that it cites';
    const times = quotes.flatMap(({ time }) => time ?? []);
    // Each text is one line, so that none can start a heading, an entry or front matter of its own.
    const flat = reworded(candidate, text => text.replace(/\s+/g, ' ').trim());
    return { candidate: flat, quotes, time: times.length > 0 ? Math.max(...times) : now };
  };
  const checked = batch.map(candidate =>
    checks.reduce((result, check) => (typeof result === 'string' ? result : check(result)), open(candidate)),
  );
  return tryAgainstCode(context.snapshot, checked);
}

async function withoutSecrets({ snapshot }: GateContext, batch: Candidate[], dropped: Dropped[]): Promise<Candidate[]> {
  const clean: Candidate[] = [];
  for (const candidate of batch) {
    const written = writtenBy(candidate).join('\n');
    if (snapshot.secrets.conceal(await maskSecrets(written)) === written) clean.push(candidate);
    // Its title may hold the start of the secret, which no rule would know.
    else dropped.push({ title: `A candidate of kind ${candidate.kind}`, why: 'it would put a secret into memory' });
  }
  return clean;
}

async function maskedDraft({ snapshot }: GateContext, passed: QuotedCandidate): Promise<Draft> {
  const quotes = await Promise.all(
    passed.quotes.map(async each => ({ ...each, quote: await maskSecrets(each.quote) })),
  );
  return maskedTexts(draftOf(snapshot, { ...passed, quotes }));
}

async function maskedTexts<T extends Dropped>(item: T): Promise<T> {
  return { ...item, title: await maskSecrets(item.title), why: await maskSecrets(item.why) };
}
