import fs from 'node:fs';
import path from 'node:path';

let counter = 0;

/** Steps of a session, each a list of records in Claude Code's format. */
export const person = (content, fields = {}) => [{ type: 'user', message: { role: 'user', content }, ...fields }];
export const agent = text => [{ type: 'assistant', message: { role: 'assistant', content: [{ type: 'text', text }] } }];

export function tool(name, input, output, failed = false) {
  const id = `toolu_${++counter}`;
  return [
    { type: 'assistant', message: { role: 'assistant', content: [{ type: 'tool_use', id, name, input }] } },
    ...person([{ type: 'tool_result', tool_use_id: id, content: output, is_error: failed }]),
  ];
}
export const ran = (command, output = 'ok') => tool('Bash', { command }, output);
export const failed = (command, output) => tool('Bash', { command }, `Exit code 1\n${output}`, true);

/** Writes a session into the sandbox, a second between records, and returns its file. */
export function writeSession(box, id, steps, { start = '2026-11-30T10:00:00Z', cwd = box.dir, ...fields } = {}) {
  const timeOf = index => new Date(Date.parse(start) + index * 1000);
  const records = steps.flat().map((record, index) => ({
    uuid: `${id}-${index}`,
    timestamp: timeOf(index).toISOString(),
    sessionId: id,
    entrypoint: 'cli',
    cwd,
    ...fields,
    ...record,
  }));
  const file = path.join(path.dirname(box.transcriptDir), cwd.replace(/[^A-Za-z0-9]/g, '-'), `${id}.jsonl`);
  box.write({ [file]: records.map(record => `${JSON.stringify(record)}\n`).join('') }, timeOf(records.length));
  return file;
}

/** Puts a transcript that the real client wrote into the sandbox. */
export function copySample(box, name, edit = text => text) {
  const text = fs.readFileSync(path.join(__dirname, '../fixtures/transcripts', `${name}.jsonl`), 'utf8');
  box.write({ [path.join(box.transcriptDir, `${name}.jsonl`)]: edit(text) });
}
