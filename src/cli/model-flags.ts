/** What commands share in reaching a model. */
import { Option } from 'commander';
import { OWN_BACK_ENDS } from '../app';
import type { Confirm } from '../app/types';
import { NightjarError } from '../base/errors';
import { readText } from '../base/files';
import { warn } from './output';
import { agrees } from './questions';

export function modelOption(description: string): Option<'--model <back-end>'> {
  return new Option('--model <back-end>', description).choices(OWN_BACK_ENDS.map(({ backEnd }) => backEnd).sort());
}

export function readAnswerFile(file: string): string {
  const reply = readText(file);
  if (reply === undefined) throw new NightjarError(`--answer: ${file} is not a file that can be read.`);
  return reply;
}

/** Without `contents`, no request was written. */
export function tellOfRequest(command: string, file: string, contents: readonly string[] = []): void {
  const next = `Give it to a model, save the reply, and run \`nightjar ${command} --answer FILE\`.`;
  if (contents.length === 0) warn('There is nothing new to ask a model, so no request was written.');
  else warn([`The request is in ${file}:`, ...contents.map(line => `  - ${line}`), next].join('\n'));
}

export function confirmInTerminal(yes = false): Confirm {
  return async ({ destination, lines }) => {
    warn([`This goes to ${destination}:`, ...lines.map(line => `  - ${line}`)].join('\n'));
    if (yes) return true;
    if (!process.stdin.isTTY) {
      warn('Pass --yes to agree.');
      return false;
    }
    return agrees('Send it?');
  };
}
