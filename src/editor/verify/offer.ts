/** After a dream without a model, offers those that are at hand. A person is asked once, whatever the project. */
import * as vscode from 'vscode';
import type { ModelChoice } from '../../app/settings';
import { API_KEY, nameOf } from '../dream/access';
import { tell } from '../dream/outcome';
import type { Session } from '../session/session';
import { verifyWith } from './run';

const OFFERED = 'offeredToVerify';
const OFFER =
  'Most false entries show only when the code is read. Have a model read it? You are asked before anything is sent.';

export async function offerToVerify(session: Session): Promise<void> {
  const { globalState } = session.extension;
  const folder = session.folders.find(({ overview }) => overview?.stores.some(({ tally }) => tally?.unchecked));
  if (!folder || globalState.get(OFFERED)) return;
  const buttons = (await modelsAtHand(session)).map(
    ([title, model]) => [title, () => verifyWith(session, folder, {}, { model, isNew: true })] as const,
  );
  if (buttons.length === 0) return;
  await globalState.update(OFFERED, true);
  await tell([OFFER], Object.fromEntries(buttons));
}

async function modelsAtHand({ api, extension }: Session): Promise<[title: string, model: ModelChoice][]> {
  const { hasClaude, keyInEnvironment } = await api.settings.showSettings();
  const [own] = await vscode.lm.selectChatModels();
  const found: [string, ModelChoice][] = [];
  if (hasClaude) found.push(['Use Claude Code', { backEnd: 'claude' }]);
  if (own) found.push([`Use ${own.name}`, { backEnd: 'editor', name: nameOf(own) }]);
  if (keyInEnvironment || (await extension.secrets.get(API_KEY)))
    found.push(['Use the API Key', { backEnd: 'anthropic' }]);
  return found;
}
