import assert from 'node:assert/strict';
import fs from 'node:fs';
import { hookCommand } from '../../src/state/hook-setup/command';
import { installClaude, runClaude } from '../support/claude-client';
import { closeMocks, mockApi } from '../support/mock-api';
import { sandbox } from '../support/sandbox';

describe('recall, marks and seeds in the real client', () => {
  before(installClaude);
  afterEach(closeMocks);

  it('each reach the model in the request after their event, and not before', async () => {
    const box = sandbox();
    box.commit('2026-01-01', {
      'package.json': '{"scripts":{"lint":"eslint"}}',
      'fail.sh': 'echo "Error: schema is locked" >&2; exit 3',
    });
    box.write(
      {
        'memory/MEMORY.md': '- Check with `npm run lint`\n- Parcels leave the warehouse at noon.\n',
        'memory/refunds.md': 'Refunds go through the ledger service.\n',
        'memory/cart.md': '`src/cart.js` counts in whole cents.\n',
        'memory/schema.md': 'On `Error: schema is locked`, run unlock-db.\n',
      },
      '2026-02-01',
    );
    box.commit(
      '2026-03-01',
      { 'package.json': '{"scripts":{}}', 'src/cart.js': 'wait(1500);\n' },
      'Wait\n\nGotcha: less charges twice',
    );
    assert.equal(box.cli(['hooks', 'install', 'recall', 'marks', 'seeds', '--yes']).status, 0);

    const file_path = box.path('src/cart.js');
    const mock = await mockApi(
      { tool: 'Read', input: { file_path } },
      { tool: 'Edit', input: { file_path, old_string: '1500', new_string: '900' } },
      { tool: 'Bash', input: { command: 'sh fail.sh' } },
      {
        tool: 'Write',
        input: { file_path: box.path('memory/again.md'), content: 'Parcels leave the warehouse at noon.\n' },
      },
      { text: 'Done.' },
    );
    const prompt = 'Do refunds use the ledger?';
    const { status } = await runClaude(box, mock, [
      '-p',
      prompt,
      '--permission-mode',
      'acceptEdits',
      '--allowedTools',
      'Bash',
    ]);
    assert.equal(status, 0);
    assert.equal(box.read('src/cart.js'), 'wait(900);\n');

    const firstWith = text => mock.requests.findIndex(({ raw }) => raw.includes(text));
    const expected = {
      'Check with npm run lint [May be out of date': 0,
      'Refunds go through the ledger service.': 0,
      'src/cart.js counts in whole cents.': 2,
      'Gotcha: less charges twice': 2,
      'run unlock-db.': 3,
      'Says the same as': 4,
    };
    assert.deepEqual(Object.fromEntries(Object.keys(expected).map(text => [text, firstWith(text)])), expected);
    assert.deepEqual(box.cli(['hooks', 'log', '--failures', '--json']).json().entries, []);
  });
});

describe('the hook entry for Windows in the real client', () => {
  before(installClaude);
  afterEach(closeMocks);

  it('is started without a shell, and gets each argument whole', async () => {
    const box = sandbox({ '~/cmd.exe': '#!/bin/sh\nprintf "%s\\n" "$@" > "$0.got"\n' }, 'Ann & Bo');
    const command = box.path('~/cmd.exe');
    fs.chmodSync(command, 0o700);
    const { args } = hookCommand(box.project({ platform: 'win32' }), ['recall']);
    const hooks = { UserPromptSubmit: [{ hooks: [{ type: 'command', command, args }] }] };
    box.write({ '.claude/settings.local.json': JSON.stringify({ hooks }) });
    await runClaude(box, await mockApi({ text: 'Hello.' }), ['-p', 'Hello.']);
    assert.deepEqual(box.read('~/cmd.exe.got').trimEnd().split('\n'), args);
  });
});
