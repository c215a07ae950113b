/** Hooks as installed, against `node -e 0`. Alone, after a build: `npx tsx bench/hooks.ts [notes]`. */
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { hookEvent, toolCall } from '../test/support/hooks';
import { sandbox } from '../test/support/sandbox';
import type { Row } from './transcripts';

const ROUNDS = 41;
const ENTRIES_PER_NOTE = 5;
const FILES = 100;
const LINES_PER_FILE = 300;

/** Words are drawn as in prose: a few are in many sentences, and most in few. */
function sentences(count: number): string[] {
  const draws = fc.noBias(fc.array(fc.nat(9999), { minLength: 10, maxLength: 25 }));
  const spell = (rank: number): string => [...String(rank)].map(digit => `${'bdfgklmnpt'[Number(digit)]}o`).join('');
  return fc
    .sample(draws, { numRuns: count, seed: 1 })
    .map(drawn => drawn.map(at => spell(Math.floor(8000 ** (at / 10_000)))).join(' '));
}

function project(notes: number) {
  const box = sandbox();
  const texts = sentences(notes * ENTRIES_PER_NOTE);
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

export function benchHooks(notes = 200): Row[] {
  const { box, prompt } = project(notes);
  const edit = (file: string) => toolCall('Edit', { file_path: box.path(file), old_string: '(150)' });
  const failure = (error: string) => toolCall('Bash', { command: 'make' }, { error });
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

  const timed = (program: string, args: string[], input = '') => {
    const start = performance.now();
    const { stdout } = spawnSync(program, args, { cwd: box.dir, env: box.env, input, encoding: 'utf8' });
    return { ms: performance.now() - start, stdout };
  };
  // The cases take turns, so that a busy machine slows them all alike. The first round builds the indexes.
  const bare: number[] = [];
  for (let round = 0; round <= ROUNDS; round++) {
    for (const { name, event, fields, speaks, times } of cases) {
      bare.push(timed(process.execPath, ['-e', '0']).ms);
      const input = JSON.stringify(hookEvent(box, event, { ...fields, session_id: `${name} ${round}` }));
      const { ms, stdout } = timed(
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

  return cases.map(({ name, limit, times }) => ({
    name: `hook ${name}, against node -e 0`,
    measured: median(times) / median(bare),
    limit,
    unit: 'x',
    detail: `${median(times).toFixed(0)} ms against ${median(bare).toFixed(0)} ms, ${notes} notes`,
  }));
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

if (path.resolve(process.argv[1] ?? '') === __filename) console.table(benchHooks(Number(process.argv[2] ?? 200)));
