import { stripVTControlCharacters } from 'node:util';
import { createColors } from 'picocolors';
import type { App } from '../app';
import { concealerFor } from '../base/secrets/conceal';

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

/** For what the API has given as it is, and for a check's report, which must not wait for a second scan. */
export function print(...lines: string[]): void {
  inTurn(() => process.stdout.write(`${lines.join('\n')}\n`));
}

/** Progress and errors, which never mix with the result. */
export function warn(message: string): void {
  inTurn(async () => process.stderr.write(`${plain(await masked(message))}\n`));
}

/** Prints a result as one JSON document, or as lines for a person. These are masked again, as they also show paths. */
export function output<T>(options: { json?: boolean }, result: T, render: (result: T) => string[]): void {
  if (options.json) {
    print(asJson(result));
    return;
  }
  const lines = render(result);
  inTurn(async () => {
    // A colour code can hide a secret's label, so the scan gets the lines without them too.
    const [shown] = await masked([lines, lines.map(stripVTControlCharacters)] as const);
    process.stdout.write(`${shown.join('\n')}\n`);
  });
}

/** The lines, or one that says why there are none. */
export function orElse(lines: string[], none: string): string[] {
  return lines.length > 0 ? lines : [none];
}

/** A command works on one project. */
let opened: App | undefined;

export function printFor(app: App): void {
  opened = app;
}

export function shownPath(file: string): string {
  return opened?.shownPath(file) ?? file;
}

async function masked<T>(data: T): Promise<T> {
  return opened ? opened.mask(data) : (await concealerFor(data, []))(data);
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
