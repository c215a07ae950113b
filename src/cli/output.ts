import { createColors } from 'picocolors';
import { concealed, concealerFor } from '../base/conceal';

export const EXIT = { done: 0, problems: 1, couldNotRun: 2 } as const;

const { NO_COLOR, FORCE_COLOR } = process.env;
export const colors = createColors(!NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : process.stdout.isTTY));

/** Makes control and direction characters visible, so that a note cannot steer the terminal. Use it before colouring. */
export function plain(text: string): string {
  return text.replace(
    /(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu,
    char => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** For a pipeline's log, where a name with a line break in it could start a line that is taken for a command. */
export function plainLine(text: string): string {
  return plain(text).replaceAll('\n', '\\n');
}

/** The escapes of `plain` are JSON's own, so a reader gets the same data. */
export function asJson(data: unknown): string {
  return plain(JSON.stringify(data, null, 2));
}

/** For text that holds no memory, or has been masked already. */
export function print(...lines: string[]): void {
  inTurn(() => process.stdout.write(`${lines.join('\n')}\n`));
}

/** Progress and errors, which never mix with the result. */
export function warn(message: string): void {
  inTurn(async () => process.stderr.write(`${plain(await concealed(message))}\n`));
}

/** Prints a command's result as one JSON document or as lines for a person, with every secret in it masked. */
export function output<T>(options: { json?: boolean }, result: T, render: (result: T) => string[]): void {
  const lines = options.json ? [] : render(result);
  inTurn(async () => {
    const conceal = await concealerFor(result);
    process.stdout.write(`${options.json ? asJson(conceal(result)) : conceal(lines).join('\n')}\n`);
  });
}

let written: Promise<unknown> = Promise.resolve();

/** Masking may have to load the scanner, and what is printed meanwhile must not overtake it. */
function inTurn(write: () => unknown): void {
  written = written.then(write);
}

/** Settles once all output so far is out, as it must be before a prompt. */
export async function flushed(): Promise<void> {
  await written;
}
