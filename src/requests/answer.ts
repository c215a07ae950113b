/** The form of a model's answer, as a service is told of it and as it is checked. */
import { toJsonSchema } from '@valibot/to-json-schema';
import * as v from 'valibot';
import { ModelFailure } from '../models/model';

/** Services require `additionalProperties: false`. A reply with an extra field is read all the same. */
export function answerSchema(form: v.GenericSchema): Record<string, unknown> {
  const schema = toJsonSchema(form, {
    overrideSchema: ({ jsonSchema }) =>
      jsonSchema.type === 'object' ? { ...jsonSchema, additionalProperties: false } : undefined,
  });
  return { ...schema, $schema: undefined };
}

export function readAnswer<T>(form: v.GenericSchema<unknown, T>, answer: unknown): T {
  const result = v.safeParse(form, answer);
  if (result.success) return result.output;
  throw new ModelFailure('malformed', describeIssue(result.issues[0]));
}

export function describeIssue(issue: v.BaseIssue<unknown>): string {
  return `${v.getDotPath(issue) ?? 'the top level'}: ${issue.message}`;
}
