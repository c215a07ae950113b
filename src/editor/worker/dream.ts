import { dream, type DreamResult } from '../../dream/dream';
import type { Confirm } from '../../dream/model/consent';
import { askingModel } from '../../dream/model/pass';
import { readSettings } from '../../project/settings';
import type { Task } from './protocol';

/** A dream that a person started. It uses a model only if their settings name one. */
export async function dreamOnRequest(
  { project, signal, onProgress }: Task,
  confirm: Confirm,
): Promise<Pick<DreamResult, 'report' | 'failure'>> {
  const usesModel = project.surroundings.trusted && readSettings(project.surroundings).model.backEnd !== undefined;
  const askModel = usesModel ? askingModel({ confirm, onProgress, signal }) : undefined;
  const { report, failure } = await dream(project, { signal, onProgress, askModel });
  return { report, failure };
}
