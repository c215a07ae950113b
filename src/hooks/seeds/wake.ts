/** Which old fixes a failed command brings up. */
import { edgesOf } from '../../base/text';
import { failureOf } from '../../reflect/failures';
import type { Recalled } from '../feature';
import { signatureOf } from './signature';

interface QuotedError {
  /** Signatures, which one line of output must hold in this order. */
  parts: string[];
  /** Their most distinctive word. A signature is slow to make, so only the lines that hold this word get one. */
  clue: string;
}

/** A quoted error, or a failure that a dream wrote down. */
export type Trigger = QuotedError | { command: string; reason: string };

export interface Seed extends Recalled {
  triggers: Trigger[];
}

/** The cause stands at the start or the end of an output. */
const EDGE = 20_000;
const LONGEST_LINE = 1000;

/** In the order given. */
export function matchingSeeds(seeds: readonly Seed[], command: string, output: string): Seed[] {
  const edges = edgesOf(output, EDGE);
  const lower = edges.toLowerCase();
  const isInOutput = ({ parts, clue }: QuotedError): boolean =>
    lower.includes(clue) &&
    edges
      .split(/[\r\n]/)
      .some(line => line.toLowerCase().includes(clue) && holdsInOrder(signatureOf(line.slice(0, LONGEST_LINE)), parts));
  const matches = (trigger: Trigger): boolean =>
    'parts' in trigger
      ? isInOutput(trigger)
      : command.includes(trigger.command) && failureOf(output)?.reason === trigger.reason;
  return seeds.filter(({ triggers }) => triggers.some(matches));
}

function holdsInOrder(line: string, parts: readonly string[]): boolean {
  let from = 0;
  return parts.every(part => {
    const at = line.indexOf(part, from);
    // The space that ends one part may begin the next.
    from = at + part.length - 1;
    return at >= 0;
  });
}
