/** The user's own settings, shared by the CLI and the editor. A project can never set them. */
import path from 'node:path';
import * as v from 'valibot';
import type { Surroundings } from '../base/surroundings';
import { BACK_ENDS } from '../models';
import { described } from '../project/config';
import { readChecked } from '../project/jsonc';
import { nightjarHome } from '../project/project';

const Schedule = v.object({
  enabled: v.optional(
    described(v.boolean(), 'Whether the editor dreams by itself when a dream is due. `dream --if-due` does not ask.'),
    true,
  ),
  hours: v.optional(
    described(v.pipe(v.number(), v.minValue(0)), 'A dream is due no sooner than this many hours after the last.'),
    24,
  ),
  sessions: v.optional(
    described(v.pipe(v.number(), v.integer(), v.minValue(0)), 'A dream is due only once this many sessions are new.'),
    5,
  ),
  useModel: v.optional(described(v.boolean(), 'Whether a scheduled dream may use the model.'), false),
  accept: v.optional(
    described(
      v.array(v.string()),
      'The kinds of mechanical proposal that a scheduled dream accepts unattended, as `nightjar proposals --json` names them.',
    ),
    [],
  ),
});

/** A lower cap leaves no room for a request. */
export const FEWEST_TOKENS = 20_000;

const Model = v.object({
  backEnd: v.optional(
    described(
      v.picklist(BACK_ENDS.map(({ id }) => id).sort()),
      `How the model is reached: ${BACK_ENDS.map(({ id, label }) => `${id} (${label})`).join(', ')}. Without one, dreams use no model.`,
    ),
  ),
  name: v.optional(
    described(v.string(), "The model's id; for the editor's models, `vendor/id`. Each back end has a default."),
  ),
  baseUrl: v.optional(described(v.string(), 'The address of a gateway to the Anthropic API.')),
  maxTokens: v.optional(
    described(
      v.pipe(v.number(), v.integer(), v.minValue(FEWEST_TOKENS)),
      'The cap for one dream or verification, requests and replies together.',
    ),
    300_000,
  ),
  instructions: v.optional(described(v.string(), 'What the model should look for or leave out, in your words.'), ''),
});

export const Settings = v.object({
  model: v.optional(described(Model, 'The model that dreams use, if any.'), {}),
  schedule: v.optional(described(Schedule, 'When a dream is due, and what it may do unattended.'), {}),
});
export type Settings = v.InferOutput<typeof Settings>;

export function settingsFile(surroundings: Surroundings): string {
  return path.join(nightjarHome(surroundings), 'settings.json');
}

export function readSettings(surroundings: Surroundings): Settings {
  return readChecked(settingsFile(surroundings), Settings);
}

/** A name is an id of the back end that the settings choose, and means nothing to another. */
export function modelSettingsFor(
  wanted: string,
  { backEnd = wanted, name, baseUrl }: Settings['model'],
): Pick<Settings['model'], 'name' | 'baseUrl'> {
  return { name: backEnd === wanted ? name : undefined, baseUrl };
}
