/** Pairs a test run with its bet: the one on its own command line, or else the one placed just before. */
import type { ToolUse } from '../../agents/session';
import { maskSecrets } from '../../base/secrets';
import { excerpt } from '../../base/text';
import type { Site } from '../../project/project';
import { COLOURS, openBet, recordBet, type Prediction } from '../../state/bets';
import { inBash } from '../../text/powershell';
import { invocationsIn } from '../../text/shell';
import { colourOf, isTestRun, runsTests } from '../../transcripts/test-runs';

export interface FinishedRun extends ToolUse {
  session: string;
  /** Absent where it was interrupted or goes on in the background. */
  ending?: { hasFailed: boolean; output: string };
}

const LONGEST_TEXT = 300;

export function lacksBet(site: Site, { shell, command = '' }: ToolUse): boolean {
  const script = inBash(shell, command);
  return isTestRun(script) && betFor(site, script) === undefined;
}

export async function placeBet(site: Site, prediction: Prediction): Promise<void> {
  recordBet(site, await masked(prediction));
}

export async function settleBet(site: Site, { session, shell, command = '', ending }: FinishedRun): Promise<void> {
  const script = inBash(shell, command);
  const bet = isTestRun(script) ? betFor(site, script) : undefined;
  if (!bet) return;
  const actual = ending && colourOf(script, ending.hasFailed, ending.output);
  const { program = '', args = [] } = invocationsIn(script).find(runsTests) ?? {};
  const run = excerpt(await maskSecrets([program, ...args].join(' ')), LONGEST_TEXT);
  const typed = (await maskSecrets(command)).slice(0, 2 * LONGEST_TEXT);
  recordBet(site, await masked(bet), { session, command: typed, run, actual });
}

function betFor(site: Site, command: string): Prediction | undefined {
  const invocations = invocationsIn(command);
  // A bet after the run would be no prediction.
  const before = invocations.slice(0, invocations.findIndex(runsTests));
  const [, colour, ...why] =
    before.findLast(({ program, args }) => program === 'nightjar' && args[0] === 'bet')?.args ?? [];
  const predicted = COLOURS.find(each => each === colour);
  return predicted ? { predicted, why: why.join(' ') } : openBet(site);
}

async function masked({ predicted, why }: Prediction): Promise<Prediction> {
  return { predicted, why: why ? excerpt(await maskSecrets(why), LONGEST_TEXT) : undefined };
}
