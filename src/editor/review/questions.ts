import * as vscode from 'vscode';
import { isCalendarDay } from '../../base/dates';
import type { Answer } from '../../review/answers';
import { inert } from '../ui/text';
import type { ProposalView } from '../worker/proposals';

/** Asks a proposal's question. Without an answer, the person has put it off. */
export async function ask({ title, why, choices = [], typed }: ProposalView): Promise<Answer | undefined> {
  if (choices.length === 0) return typed && askForText(title, typed);

  const options = [
    ...choices.map(({ id, label, files }) => ({
      id,
      label: inert(label),
      description: files.length === 0 ? 'changes nothing' : undefined,
    })),
    ...(typed ? [{ id: undefined, label: '$(edit) Type the answer…', description: inert(typed.prompt) }] : []),
  ];
  const picked = await vscode.window.showQuickPick(options, { title: inert(title), placeHolder: why });
  if (!picked) return undefined;
  return picked.id === undefined ? typed && askForText(title, typed) : { choice: picked.id };
}

async function askForText(
  title: string,
  { prompt, format }: NonNullable<ProposalView['typed']>,
): Promise<Answer | undefined> {
  const text = await vscode.window.showInputBox({
    title: inert(title),
    prompt: inert(prompt),
    placeHolder: format === 'date' ? 'YYYY-MM-DD' : undefined,
    ignoreFocusOut: true,
    validateInput(typed) {
      if (format === 'date') return isCalendarDay(typed.trim()) ? undefined : 'Type a date as YYYY-MM-DD.';
      return typed.trim() === '' ? 'Type an answer.' : undefined;
    },
  });
  return text === undefined ? undefined : { text: text.trim() };
}
