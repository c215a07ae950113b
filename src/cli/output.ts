import { createColors } from 'picocolors';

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

export function print(...lines: string[]): void {
  process.stdout.write(`${lines.join('\n')}\n`);
}

/** Progress and errors, which never mix with the result. */
export function warn(message: string): void {
  process.stderr.write(`${plain(message)}\n`);
}

/** Prints a command's result as one JSON document or as lines for a person. */
export function output<T>({ json }: { json?: boolean }, result: T, render: (result: T) => string[]): void {
  print(...(json ? [JSON.stringify(result, null, 2)] : render(result)));
}
