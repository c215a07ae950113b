import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { proposeHooks } from '../../src/app/hooks';
import { installLauncher } from '../../src/state/hook-setup/launcher';
import { fireCli, hookEvent, toolCall } from '../support/hooks';
import { CLI, sandbox } from '../support/sandbox';

const SETTINGS = '.claude/settings.local.json';
const NOTES = { 'memory/refunds.md': 'Refunds go through the ledger service.\n' };
const ASKING = { prompt: 'Do refunds use the ledger?' };

const installed = box =>
  box
    .cli(['hooks', 'list', '--json'])
    .json()
    .hooks.flatMap(each => (each.installed ? each.name : []));

/** Runs the installed command as the agent does, with nothing of Nightjar's in the environment. */
function runInstalled(box, session_id, PATH = process.env.PATH) {
  const [{ hooks }] = JSON.parse(box.read(SETTINGS)).hooks.UserPromptSubmit;
  const input = JSON.stringify(hookEvent(box, 'UserPromptSubmit', { ...ASKING, session_id }));
  return spawnSync('/bin/sh', ['-c', hooks[0].command], {
    cwd: box.dir,
    env: { HOME: box.home, PATH },
    input,
    encoding: 'utf8',
  });
}

describe('nightjar hooks', () => {
  it('changes the settings only when the proposal is accepted by name, and undo takes it back', () => {
    const box = sandbox();
    assert.deepEqual(installed(box), []);
    const { proposal } = box.cli(['hooks', 'install', 'seeds', 'recall', '--json']).json();
    assert.equal(proposal.title, 'Install the recall and seeds hooks');
    box.cli(['accept', '--all']);
    assert.ok(!box.exists(SETTINGS));
    assert.equal(box.cli(['accept', proposal.id]).status, 0);
    assert.deepEqual(installed(box), ['recall', 'seeds']);
    const { SessionStart } = JSON.parse(box.read(SETTINGS)).hooks;
    assert.deepEqual(SessionStart, [
      { hooks: [{ type: 'command', command: `${box.home}/.nightjar/bin/nightjar hook recall seeds`, timeout: 60 }] },
    ]);
    assert.equal(box.cli(['hooks', 'install', 'seeds', '--json']).json().proposal, null);
    box.cli(['undo']);
    assert.ok(!box.exists(SETTINGS));
  });

  it('refuses an unknown name, broken settings and an untrusted workspace', async () => {
    const box = sandbox({ [SETTINGS]: '{\n  "a": 1\n  "b": 2\n}' });
    assert.match(box.cli(['hooks', 'install', 'recal']).stderr, /no hook named "recal". There are: recall,/);
    const { status, stderr } = box.cli(['hooks', 'install', 'recall', '--yes']);
    assert.equal(status, 2);
    assert.match(stderr, /settings\.local\.json: line 3/);
    await assert.rejects(proposeHooks(sandbox().project({ trusted: false }), { install: ['recall'] }), /not trusted/);
    assert.ok(!box.exists('~/.nightjar/bin'));
  });

  it('goes on working when the extension and its Node are gone, and follows an update', () => {
    const box = sandbox(NOTES);
    box.env.NIGHTJAR_HOME = box.path("~/Ann's $state");
    const extension = box.path('~/extension');
    fs.cpSync(path.dirname(CLI), `${extension}/dist`, { recursive: true });
    fs.mkdirSync(box.path('~/empty'));
    fs.copyFileSync(process.execPath, `${extension}/editor`, fs.constants.COPYFILE_FICLONE);
    const install = [`${extension}/dist/cli.js`, 'hooks', 'install', 'recall', '--yes'];
    spawnSync(`${extension}/editor`, install, { cwd: box.dir, env: { ...box.env, PATH: box.path('~/empty') } });
    assert.match(runInstalled(box, 'by the editor', box.path('~/empty')).stdout, /ledger service/);

    fs.rmSync(extension, { recursive: true });
    box.write({ 'memory/refunds.md': 'Refunds go through the new ledger.\n' });
    assert.match(runInstalled(box, 'by plain node').stdout, /new ledger/);
    const lost = runInstalled(box, 'by nothing', box.path('~/empty'));
    assert.equal(lost.status, 0);
    assert.match(lost.stderr, /Node\.js was not found/);

    fs.cpSync(path.dirname(CLI), extension, { recursive: true });
    fs.writeFileSync(`${extension}/hook.js`, 'console.log("updated")');
    installLauncher(box.project().surroundings, extension);
    assert.equal(runInstalled(box, 'updated').stdout, 'updated\n');
    assert.deepEqual(installed(box), ['recall']);
  });
});

describe('nightjar hook', () => {
  it('exits 0 on any failure, and logs the cause', async () => {
    const box = sandbox({ ...NOTES, '.nightjar.json': '{ "rules": 3 }' });
    const results = [
      box.cli(['hook', 'recall'], { input: '{"prompt": "hunter2' }),
      box.cli(['hook', 'recall'], { input: 'null' }),
      await fireCli(box, 'recall', 'UserPromptSubmit', ASKING),
      box.cli(['hook', '--nonsense', 'recall'], { input: '' }),
    ];
    for (const { status, stdout } of results) assert.deepEqual([status, stdout], [0, '']);
    box.write({ '.nightjar.json': null });
    const causes = box
      .cli(['hooks', 'log', '--failures', '--json'])
      .json()
      .entries.map(({ text }) => text);
    assert.deepEqual(causes.slice(0, 2), ['Standard input is not JSON.', 'The event has no hook_event_name.']);
    assert.match(causes[2], /\.nightjar\.json/);
  });

  it('loses no record when twenty run at once, and tells a session a thing once', async () => {
    const box = sandbox({ 'memory/a.md': '`src/cart.ts` counts in cents.\n', 'src/cart.ts': '' });
    const edit = toolCall('Edit', { file_path: box.path('src/cart.ts'), old_string: 'a' });
    const twenty = sessionOf =>
      Promise.all(
        Array.from({ length: 20 }, (_, n) =>
          fireCli(box, 'recall', 'PreToolUse', { ...edit, session_id: sessionOf(n) }),
        ),
      );
    assert.equal((await twenty(n => `s${n}`)).filter(({ said }) => said).length, 20);
    assert.equal((await twenty(() => 'same')).filter(({ said }) => said).length, 1);
    const { entries } = box.cli(['hooks', 'log', '--limit', '99', '--json']).json();
    assert.deepEqual(
      entries.map(({ outcome }) => outcome),
      Array(21).fill('said'),
    );
    assert.equal(new Set(entries.map(({ session }) => session)).size, 21);
  });

  it('needs neither git nor the core once the index is there', async () => {
    const box = sandbox({ 'memory/a.md': '`cart.ts` counts in cents.\n' });
    box.commit('2026-01-01', { 'cart.ts': 'const total = 1;\n' }, 'Add\n\nWhy: for the till');
    await fireCli(box, 'recall marks', 'SessionStart', { source: 'startup' });
    box.write({ '~/hook.js': fs.readFileSync(path.join(path.dirname(CLI), 'hook.js')) });
    const event = hookEvent(
      box,
      'PreToolUse',
      toolCall('Edit', { file_path: box.path('cart.ts'), old_string: 'total' }),
    );
    const options = { cwd: box.dir, env: { ...box.env, PATH: '' }, input: JSON.stringify(event) };
    const { stdout } = spawnSync(process.execPath, [box.path('~/hook.js'), 'recall', 'marks'], options);
    assert.match(String(stdout), /counts in cents.*for the till/);
  });
});
