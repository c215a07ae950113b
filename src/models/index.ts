import { NightjarError } from '../base/errors';
import type { Surroundings } from '../base/surroundings';
import { anthropicModel, type ApiOptions } from './anthropic';
import { claudeModel } from './claude';
import { editorModel, type EditorModel } from './editor';
import type { Model } from './model';

/** The user's own settings, and what only the editor can supply. Nothing here ever comes from a project. */
export interface ModelOptions extends ApiOptions {
  editor?: EditorModel;
}

const BACK_ENDS = {
  anthropic: anthropicModel,
  claude: claudeModel,
  editor: (_, { editor }) => {
    if (!editor) throw new NightjarError('The language model that your settings name is not on offer in this editor.');
    return editorModel(editor);
  },
} satisfies Record<string, (surroundings: Surroundings, options: ModelOptions) => Model>;

export type BackEnd = keyof typeof BACK_ENDS;

/** Sends nothing yet. */
export function openModel(surroundings: Surroundings, backEnd: BackEnd, options: ModelOptions): Model {
  requireTrust(surroundings);
  return BACK_ENDS[backEnd](surroundings, options);
}

export function requireTrust({ trusted }: Surroundings): void {
  if (!trusted) throw new NightjarError('No model is used in Restricted Mode. Trust this workspace first.');
}
