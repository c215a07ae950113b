/** The user's own settings, shared by the CLI and the editor. A project can never set them. */
import path from 'node:path';
import * as v from 'valibot';
import type { Surroundings } from '../base/surroundings';
import { readChecked } from './jsonc';
import { nightjarHome } from './project';

const Schedule = v.object({
  /** Whether the editor dreams by itself when a dream is due. `dream --if-due` does not ask. */
  enabled: v.optional(v.boolean(), true),
  /** A dream is due once both of these have passed since the last one. */
  hours: v.optional(v.pipe(v.number(), v.minValue(0)), 24),
  sessions: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0)), 5),
  /** Whether a scheduled dream may use the model. */
  useModel: v.optional(v.boolean(), false),
  /** The kinds of bulk proposal that a scheduled dream accepts unattended. */
  accept: v.optional(v.array(v.string()), []),
});

const Model = v.object({
  /** Without one, no dream uses a model unless it is told to. */
  backEnd: v.optional(v.picklist(['anthropic', 'claude', 'editor'])),
  /** The model's id. Each back end has a default. */
  name: v.optional(v.string()),
  baseUrl: v.optional(v.string()),
  /** For one dream, requests and replies together. */
  maxTokens: v.optional(v.pipe(v.number(), v.integer(), v.minValue(20_000)), 300_000),
  /** What to look for or leave out, in the user's words. */
  instructions: v.optional(v.string(), ''),
});

export const Settings = v.object({
  model: v.optional(Model, {}),
  schedule: v.optional(Schedule, {}),
});
export type Settings = v.InferOutput<typeof Settings>;

export function settingsFile(surroundings: Surroundings): string {
  return path.join(nightjarHome(surroundings), 'settings.json');
}

export function readSettings(surroundings: Surroundings): Settings {
  return readChecked(settingsFile(surroundings), Settings);
}
