/** How a person at the terminal takes part in a command: by a yes, and by Ctrl+C. */
import { NightjarError } from '../base/errors';
import { flushed } from './output';

/** Asks a person at a terminal for a yes. Anything else, or the end of input, is a no. */
export async function agrees(question: string): Promise<boolean> {
  await flushed();
  const { createInterface } = await import('node:readline/promises');
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const reply = await new Promise<string>(resolve => {
    terminal.once('close', () => resolve(''));
    terminal.question(`${question} [y/N] `).then(resolve, () => resolve(''));
  });
  terminal.close();
  return /^y(es)?$/i.test(reply.trim());
}

/** The first Ctrl+C lets `work` wind up; a second ends the process as usual. */
export async function untilCtrlC<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  process.once('SIGINT', abort);
  try {
    return await work(controller.signal);
  } finally {
    process.off('SIGINT', abort);
  }
}

/** Reads "1,3" or "1 3". */
export function partNumbers(text: string): number[] {
  const numbers = text.split(/[\s,]+/).filter(Boolean);
  if (numbers.length === 0 || numbers.some(each => !/^\d+$/.test(each)))
    throw new NightjarError('Give the numbers of the parts, such as 1,3.');
  return numbers.map(Number);
}
