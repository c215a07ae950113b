/** From what a face knows of a model to a run with it. */
import { OWN_BACK_ENDS } from '../models';
import type { EditorModel, EditorReply } from '../models/model';
import type { Project } from '../project/project';
import type { Confirm } from '../requests/consent';
import type { ModelRun, Spent } from '../requests/reader';
import { readSettings } from '../state/user-settings';
import { waitForModel, type Caller } from './caller';

/** What only the editor knows about the chosen model. */
export interface ModelAccess {
  apiKey?: string;
  editor?: Omit<EditorModel, 'send'>;
}

/** Without a `backEnd`, the one in the settings is meant, if any. */
export type ModelForRun = ModelAccess & { backEnd?: string; instructions?: string };

/** Puts a request to the editor's model. */
export type Send = (text: string) => Promise<EditorReply>;

/** Does a part of the run, which the person can cancel. All parts count towards one cap. */
export type WithModel = <T>(part: (run: ModelRun) => Promise<T>) => Promise<T>;

/** Nothing if no model is chosen that this face can reach. */
export function reachModel(
  caller: Caller,
  { surroundings }: Project,
  choice: ModelForRun,
  { confirm, send }: { confirm?: Confirm; send?: Send },
): WithModel | undefined {
  const backEnd = choice.backEnd ?? readSettings(surroundings).model.backEnd;
  if (backEnd === undefined || !(send ?? OWN_BACK_ENDS.some(own => own.backEnd === backEnd))) return undefined;
  const spent: Spent[] = [];
  return part =>
    waitForModel(caller, signal => {
      const editor = choice.editor && send && { ...choice.editor, send: untilAborted(send, signal) };
      return part({ ...choice, backEnd, editor, confirm, signal, spent, onProgress: caller.onProgress });
    });
}

/** A signal cannot cross to the extension host, which ends its request when the use case returns. */
function untilAborted(send: Send, signal: AbortSignal | undefined): Send {
  const cancelled = new Promise<EditorReply>(resolve =>
    signal?.addEventListener('abort', () => resolve({ failure: 'cancelled', detail: '' })),
  );
  return text => Promise.race([send(text), cancelled]);
}
