/** Failures that come from how a command was run. A failing test or a type error is work in progress, not a lesson. */
import { edgesOf } from '../base/text';

export interface Failure {
  /** In our words, so that no output is ever pasted into memory. */
  reason: string;
  /** The line of output that shows it. */
  line: string;
}

const SIGNS: [sign: RegExp, reason: string][] = [
  [/command not found|: not found$|is not recognized as/im, 'the program was not found'],
  [
    /is not (?:set|defined in the env)|must be set|missing (?:required )?env|unbound variable/i,
    'a setting was missing',
  ],
  [/ModuleNotFoundError|No module named|Cannot find (?:module|package) '[^./]/, 'a dependency was not found'],
  [/missing script|no rule to make target|unknown (?:sub)?command|no such command/i, 'there is no such task'],
  [/(?:unknown|unrecognized|invalid|illegal) (?:option|flag|argument)/i, 'an option was not accepted'],
  [/ECONNREFUSED|connection refused|could not connect|cannot connect to/i, 'a service could not be reached'],
  [/EADDRINUSE|address already in use/i, 'its port was taken'],
  [/EACCES|permission denied|externally-managed-environment/i, 'permission was denied'],
  [/out of memory|ENOMEM/i, 'it ran out of memory'],
  [/ERESOLVE|EUNSUPPORTEDPROTOCOL|version solving failed/, 'dependencies could not be resolved'],
  [/EBADENGINE|unsupported engine|requires (?:node|python|go|ruby)\b|ERR_OSSL/i, 'the runtime did not fit'],
  [/no matching manifest|exec format error|unsupported platform/i, 'the platform did not fit'],
  [/command timed out/i, 'it timed out'],
];

/** The cause stands at the start or the end of an output. */
const EDGE = 1000;
const LONGEST_LINE = 200;

export function failureOf(output: string): Failure | undefined {
  const edges = edgesOf(output, EDGE);
  for (const [sign, reason] of SIGNS) {
    const lines = sign.test(edges) ? edges.split('\n') : [];
    const line = lines.map(text => text.trim()).find(text => sign.test(text));
    // A line is quoted whole or not at all: half a credential would escape masking.
    if (line !== undefined) return { reason, line: line.length <= LONGEST_LINE ? structuredClone(line) : '' };
  }
  return undefined;
}
