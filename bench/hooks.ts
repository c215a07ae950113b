/** Hooks as installed, against `node -e 0`. */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { hookEvent, toolCall } from '../test/support/hooks';
import { sandbox } from '../test/support/sandbox';
import { ratio, timed, type Row } from './measure';
import { sentences } from './prose';

const ROUNDS = 41;
const NOTES = 200;
const ENTRIES_PER_NOTE = 5;
const FILES = 100;
const LINES_PER_FILE = 300;

function project(notes: number) {
  const box = sandbox();
  const texts = sentences(notes * ENTRIES_PER_NOTE, 10, 25);
  const source = (file: number) => Array.from({ length: LINES_PER_FILE }, (_, n) => `call${file}(${n});\n`).join('');
  box.commit('2026-01-01', { 'src/plain.ts': source(FILES) });
  const marked = Object.fromEntries(Array.from({ length: FILES }, (_, n) => [`src/f${n}.ts`, source(n)]));
  box.commit('2026-01-02', marked, 'Add the calls\n\nWhy: the till needs them');
  for (let n = 0; n < notes; n++) {
    const [first, second, ...rest] = texts.slice(n * ENTRIES_PER_NOTE, (n + 1) * ENTRIES_PER_NOTE);
    const entries = [`\`src/f${n % FILES}.ts\` ${first}`, `On \`Error: no lock${n}\` ${second}`, ...rest];
    box.write({ [`memory/note-${n}.md`]: entries.map(entry => `- ${entry}\n`).join('') });
  }
  box.write({ 'memory/MEMORY.md': Array.from({ length: notes }, (_, n) => `- [Note](note-${n}.md)\n`).join('') });
  assert.equal(box.cli(['hooks', 'install', 'recall', 'marks', 'seeds', '--yes']).status, 0);
  return { box, prompt: texts[2] };
}

export function benchHooks(): Row[] {
  const { box, prompt } = project(NOTES);
  const edit = (file: string) => toolCall('Edit', { file_path: box.path(file), old_string: '(150)' });
  const frames = Array.from({ length: 100 }, (_, n) => `\n    at call${n} (/srv/shop/src/f${n}.ts:${n}:7)`).join('');
  const failure = (error: string) => toolCall('Bash', { command: 'make' }, { error: error + frames });
  const silent = { limit: 1.5, speaks: false };
  const speaking = { limit: 3, speaks: true };
  const cases = [
    { name: 'recall, silent on a prompt', event: 'UserPromptSubmit', fields: { prompt: 'Tidy the readme' }, ...silent },
    { name: 'recall marks, silent on an edit', event: 'PreToolUse', fields: edit('src/plain.ts'), ...silent },
    { name: 'recall, silent after an edit', event: 'PostToolUse', fields: edit('src/plain.ts'), ...silent },
    { name: 'seeds, silent on a failure', event: 'PostToolUseFailure', fields: failure('Error: other'), ...silent },
    { name: 'recall, on a prompt', event: 'UserPromptSubmit', fields: { prompt }, ...speaking },
    { name: 'recall, on an edit', event: 'PreToolUse', fields: edit('src/f7.ts'), ...speaking },
    { name: 'marks, on an edit', event: 'PreToolUse', fields: edit('src/f7.ts'), ...speaking },
    { name: 'seeds, on a failure', event: 'PostToolUseFailure', fields: failure('Error: no lock7'), ...speaking },
  ].map(each => ({ ...each, times: [] as number[] }));

  // The cases take turns, so that a busy machine slows them all alike. The first round builds the indexes.
  const bare: number[] = [];
  for (let round = 0; round <= ROUNDS; round++) {
    for (const { name, event, fields, speaks, times } of cases) {
      bare.push(timed(box, process.execPath, ['-e', '0']).ms);
      const input = JSON.stringify(hookEvent(box, event, { ...fields, session_id: `${name} ${round}` }));
      const { ms, stdout } = timed(
        box,
        box.path('~/.nightjar/bin/nightjar'),
        ['hook', ...name.split(',')[0].split(' ')],
        input,
      );
      assert.equal(stdout !== '', speaks, name);
      if (round > 0) times.push(ms);
    }
  }
  assert.deepEqual(box.cli(['hooks', 'log', '--failures', '--json']).json().entries, []);
  fs.rmSync(box.home, { recursive: true });

  return cases.map(({ name, limit, times }) => ratio(`${name}, against node -e 0`, times, bare, limit));
}
