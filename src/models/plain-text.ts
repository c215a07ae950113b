/** For back ends that take one text and give one text, with no system prompt and no schema of their own. */
import { messageOf } from '../base/errors';
import { ModelFailure, type ModelRequest, type Usage } from './model';

export function wholePrompt({ repeated = [], prompt }: ModelRequest): string {
  return [...repeated, prompt].join('\n');
}

export function asOneText(request: ModelRequest): string {
  const { system, schema } = request;
  const form = `Answer with one JSON object and nothing else. It must fit this JSON Schema:\n${JSON.stringify(schema)}`;
  return `${system}\n\n${wholePrompt(request)}\n\n${form}\n`;
}

/** The JSON object in a reply. A chat model may put a code fence or a sentence around it. */
export function parseAnswer(reply: string, usage?: Usage): unknown {
  const start = reply.indexOf('{');
  if (start < 0) throw new ModelFailure('malformed', 'it holds no JSON object', usage);
  const end = reply.lastIndexOf('}');
  try {
    return JSON.parse(reply.slice(start, end < start ? undefined : end + 1));
  } catch (error) {
    throw new ModelFailure('malformed', `its JSON is broken or incomplete: ${messageOf(error)}`, usage);
  }
}
