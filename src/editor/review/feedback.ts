import * as vscode from 'vscode';
import { excerpt, plural } from '../../base/text';
import { inert } from '../ui/text';

const FEEDBACK_MS = 6000;

/** Says in the status bar what was done to one proposal, or to how many. */
export function tellDone(verb: string, titles: string[]): void {
  const [only, second] = titles;
  const what =
    only !== undefined && second === undefined ? `“${excerpt(only, 60)}”` : plural(titles.length, 'proposal');
  vscode.window.setStatusBarMessage(inert(`${verb} ${what}`), FEEDBACK_MS);
}
