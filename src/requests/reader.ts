/** The model of one run, with what the run has spent. Verifying and reflecting share it, and so share the cap. */
import { sum } from '../base/collections';
import { NightjarError } from '../base/errors';
import { openModel } from '../models';
import {
  estimateTokens,
  ModelFailure,
  type Model,
  type ModelOptions,
  type ModelRequest,
  type Usage,
} from '../models/model';
import { asOneText } from '../models/plain-text';
import type { Project } from '../project/project';
import { modelSettingsFor, readSettings, settingsFile } from '../state/user-settings';
import type { Confirm } from './consent';

export interface ModelUsage extends Usage {
  backEnd: string;
  model: string;
  requests: number;
  /** The figures leave something out, such as a request that failed. */
  partial: boolean;
}

/** What one request used. `estimated` where the back end did not say. */
export type Spent = Usage & { estimated?: true };

export interface ModelRun extends Pick<ModelOptions, 'apiKey' | 'editor'> {
  /** Instead of the one in the settings. */
  backEnd?: string;
  instructions?: string;
  confirm?: Confirm;
  onProgress?: (message: string) => void;
  signal?: AbortSignal;
  /** The requests so far, where an earlier part of the run has made some. This part adds its own. */
  spent?: Spent[];
}

export interface Reader {
  model: Model;
  /** Under the cap, which counts requests and replies together. */
  tokensLeft: () => number;
  /** Rejects with a `ModelFailure`. */
  ask: (request: ModelRequest) => Promise<unknown>;
  usage: () => ModelUsage | undefined;
}

/** Sends nothing yet. */
export function openReader({ surroundings }: Project, run: ModelRun): Reader {
  const settings = readSettings(surroundings).model;
  const { backEnd = settings.backEnd, apiKey, editor, signal, spent = [] } = run;
  if (!backEnd) throw new NightjarError(`No model is chosen. Set model.backEnd in ${settingsFile(surroundings)}.`);
  const model = openModel(surroundings, backEnd, { ...modelSettingsFor(backEnd, settings), apiKey, editor });
  return {
    model,
    tokensLeft: () => settings.maxTokens - sum(spent.map(each => each.inputTokens + each.outputTokens)),
    async ask(request) {
      if (signal?.aborted) throw new ModelFailure('cancelled');
      try {
        const { answer, usage } = await model.ask(request, signal);
        const [inputTokens, outputTokens] = [
          estimateTokens(asOneText(request)),
          estimateTokens(JSON.stringify(answer)),
        ];
        spent.push(usage ?? { inputTokens, outputTokens, estimated: true });
        return answer;
      } catch (error) {
        spent.push(
          (error instanceof ModelFailure && error.usage) || { inputTokens: 0, outputTokens: 0, estimated: true },
        );
        throw error;
      }
    },
    usage: () => (spent.length > 0 ? totalOf(backEnd, model, spent) : undefined),
  };
}

function totalOf(backEnd: string, { name }: Model, spent: readonly Spent[]): ModelUsage {
  const costs = spent.flatMap(({ costUsd }) => costUsd ?? []);
  return {
    backEnd,
    model: name,
    requests: spent.length,
    inputTokens: sum(spent.map(({ inputTokens }) => inputTokens)),
    outputTokens: sum(spent.map(({ outputTokens }) => outputTokens)),
    costUsd: costs.length > 0 ? sum(costs) : undefined,
    partial: spent.some(({ estimated }) => estimated),
  };
}
