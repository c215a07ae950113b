/** What a model needs from the editor: the person's consent, and the stored key or one of VS Code's own models. */
import * as vscode from 'vscode';
import type { ModelForRun as Access, Send } from '../../app/model-access';
import type { ModelChoice } from '../../app/settings';
import type { Confirm, EditorReply, FailureKind } from '../../app/types';
import { messageOf } from '../../base/errors';
import type { Session } from '../session/session';
import { inert } from '../ui/text';

export const API_KEY = 'anthropicApiKey';

const LIST_FILES = 'List the Files';
const JUSTIFICATION = 'Nightjar checks agent memory against the code and past sessions.';
const FAILURES: Record<string, FailureKind> = { NoPermissions: 'denied', Blocked: 'rate-limited' };

/** How `model.name` names one of the editor's models. */
export const nameOf = ({ vendor, id }: vscode.LanguageModelChat): string => `${vendor}/${id}`;

/** Lends `work` the model of the settings, if any. A request that is under way when it ends is cancelled. */
export async function withModel<T>(
  { extension }: Session,
  settings: ModelChoice,
  { attended }: { attended: boolean },
  work: (access: Access | undefined, send: Send) => Promise<T>,
): Promise<T> {
  const { backEnd, name }: ModelChoice = vscode.workspace.isTrusted ? settings : {};
  const offered = backEnd === 'editor' ? await vscode.lm.selectChatModels() : [];
  const model = offered.find(each => name === undefined || name === nameOf(each));
  const source = new vscode.CancellationTokenSource();

  async function send(text: string): Promise<EditorReply> {
    if (!model) return { failure: 'unavailable', detail: '' };
    // VS Code would ask in a dialog, out of the blue.
    if (!attended && !extension.languageModelAccessInformation.canSendRequest(model))
      return { failure: 'denied', detail: 'start one dream by hand, so that VS Code can ask you' };
    return ask(model, text, source.token);
  }

  const access: Access = {
    backEnd,
    apiKey: backEnd === 'anthropic' ? await extension.secrets.get(API_KEY) : undefined,
    editor: model && { name: model.name, vendor: model.vendor, maxInputTokens: model.maxInputTokens },
  };
  try {
    return await work(backEnd === undefined ? undefined : access, send);
  } finally {
    source.cancel();
    source.dispose();
  }
}

export async function confirmSending(notice: Parameters<Confirm>[0]): Promise<boolean> {
  const { destination, lines, brief, isCode } = notice;
  const question = inert(`Send ${isCode ? "excerpts of this project's code" : 'this'} to ${destination}?`);
  const options = { modal: true, detail: brief?.join('\n') ?? lines.join('\n\n') };
  const buttons = [isCode ? 'Send Code' : 'Send', ...(brief ? [LIST_FILES] : [])];
  const choice = await vscode.window.showWarningMessage(question, options, ...buttons);
  return choice === LIST_FILES ? confirmSending({ ...notice, brief: undefined }) : choice !== undefined;
}

async function ask(
  model: vscode.LanguageModelChat,
  prompt: string,
  token: vscode.CancellationToken,
): Promise<EditorReply> {
  try {
    const messages = [vscode.LanguageModelChatMessage.User(prompt)];
    const response = await model.sendRequest(messages, { justification: JUSTIFICATION }, token);
    let text = '';
    for await (const piece of response.text) text += piece;
    return { text };
  } catch (error) {
    const kind = error instanceof vscode.LanguageModelError ? FAILURES[error.code] : undefined;
    return { failure: kind ?? 'unavailable', detail: messageOf(error) };
  }
}
