/** `npm run schema`: writes the JSON schema that editors use for the project file. */
import fs from 'node:fs';
import path from 'node:path';
import { toJsonSchema, type JsonSchema } from '@valibot/to-json-schema';
import { RULES } from '../src/checks/rules';
import { ProjectConfig } from '../src/project/config';

export const SCHEMA_FILE = path.resolve(__dirname, '../media/nightjar.schema.json');

export function projectSchema(): object {
  const schema = toJsonSchema(ProjectConfig);
  const { description, additionalProperties: grade } = schema.properties?.rules as JsonSchema;
  const named = RULES.map(({ id, summary, severity }) => [
    id,
    { ...(grade as JsonSchema), description: summary, default: severity },
  ]);
  const rules = { type: 'object', description, properties: Object.fromEntries(named), additionalProperties: false };
  // The last two keys are VS Code's own.
  return { ...schema, properties: { ...schema.properties, rules }, allowComments: true, allowTrailingCommas: true };
}

if (require.main === module) fs.writeFileSync(SCHEMA_FILE, `${JSON.stringify(projectSchema(), null, 2)}\n`);
