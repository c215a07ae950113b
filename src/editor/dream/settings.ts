/** Choosing the model, storing its key, and the settings file that the command line shares. */
import * as vscode from 'vscode';
import type { ModelChoice } from '../../app/settings';
import type { Session } from '../session/session';
import { dotted, inert } from '../ui/text';
import { API_KEY, nameOf } from './access';
import { tell } from './outcome';

type Option = vscode.QuickPickItem & ModelChoice;

const NO_MODEL: Option = { label: 'No model', detail: 'Nothing leaves this machine.' };

export function registerModelSettings(session: Session): vscode.Disposable[] {
  const refresh = (): Promise<unknown> => Promise.all(session.folders.map(folder => folder.refreshProposals()));

  async function chooseModel(): Promise<void> {
    const { backEnd, name, label } = await pickModel(session, 'Choose a Model for Dreams', NO_MODEL);
    await session.api.settings.chooseModel({ backEnd, name });
    await refresh();
    if (backEnd === undefined || session.folders.length === 0) return;
    void tell([`The dreams that you start now use ${label}.`], {
      Dream: () => vscode.commands.executeCommand('nightjar.dream'),
    });
  }

  async function openSettings(): Promise<void> {
    await vscode.window.showTextDocument(vscode.Uri.file(await session.api.settings.ensureSettingsFile()));
  }

  return [
    session.command('chooseModel', chooseModel),
    session.command('setApiKey', () => setApiKey(session)),
    session.command('openSettings', openSettings),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => uri.path.endsWith('/settings.json') && refresh()),
  ];
}

/** `without` is the option that has no back end. Dismissing the question cancels the command. */
export async function pickModel(session: Session, title: string, without: Option): Promise<Option> {
  const { model, keyInEnvironment, backEnds } = await session.api.settings.showSettings();
  const isChosen = ({ backEnd, name }: Option): boolean => backEnd === model.backEnd && (!name || name === model.name);
  const options = editorOptions().then(others =>
    [...backEnds, ...others, without].map((option: Option) => ({
      ...option,
      description: option.backEnd !== undefined && isChosen(option) ? 'chosen' : undefined,
    })),
  );
  const placeHolder = 'Before the first request, you see what would be sent and are asked';
  const picked = await vscode.window.showQuickPick(options, { title, placeHolder });
  if (!picked) throw new vscode.CancellationError();
  const needsKey = picked.backEnd === 'anthropic' && !keyInEnvironment;
  if (needsKey && !(await session.extension.secrets.get(API_KEY))) await setApiKey(session);
  return picked;
}

async function setApiKey({ extension: { secrets } }: Session): Promise<void> {
  const isStored = (await secrets.get(API_KEY)) !== undefined;
  const typed = await vscode.window.showInputBox({
    title: 'Anthropic API Key',
    prompt: `It is kept in the editor's secret storage.${isStored ? ' Leave this empty to remove the stored key.' : ''}`,
    password: true,
    ignoreFocusOut: true,
  });
  if (typed === undefined) throw new vscode.CancellationError();
  await (typed.trim() === '' ? secrets.delete(API_KEY) : secrets.store(API_KEY, typed.trim()));
}

async function editorOptions(): Promise<Option[]> {
  return (await vscode.lm.selectChatModels()).map(model => ({
    label: inert(model.name),
    detail: inert(dotted('A language model of the editor', model.vendor)),
    backEnd: 'editor',
    name: nameOf(model),
  }));
}
