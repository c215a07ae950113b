import assert from 'node:assert/strict';
import fs from 'node:fs';
import { listed, note, TOKEN } from '../support/lifecycle';
import { sandbox } from '../support/sandbox';

describe('a secret in memory', () => {
  it('is printed by no command, whole or in part', function () {
    this.timeout(60_000);
    const line = `- Deploy the shop to staging with the token ${TOKEN} from [the vault](vault.md).\n`;
    const box = sandbox({
      'CLAUDE.md': line,
      'memory/MEMORY.md': `${line}- Old ${TOKEN} <!-- expires: 2020-01-01 -->\n`,
    });
    const run = (...args) => {
      const result = box.cli(args, { input: 's\ns\nq\n', env: { ...box.env, FORCE_COLOR: '1' } });
      assert.notEqual(result.status, 2, result.stderr);
      for (const part of [TOKEN.slice(4, 16), TOKEN.slice(-12)])
        assert.ok(!(result.stdout + result.stderr).includes(part), args.join(' '));
      return result;
    };
    const masks = (...args) => assert.match(run(...args).stdout, /\[secret\]/, args.join(' '));

    masks('check', '--json');
    run('check', '--format', 'sarif');
    const { proposals, report } = run('dream', '--json').json();
    assert.ok(!fs.readFileSync(report, 'utf8').includes(TOKEN.slice(4, 16)));
    masks('review');
    masks('search', 'deploy');
    masks('loaded');
    masks('remember', 'Deploy the shop to staging with the token from the vault');
    run('accept', ...proposals.filter(({ kind }) => kind === 'remove-secret').map(({ id }) => id));
    assert.doesNotMatch(box.read('CLAUDE.md'), /ghp_/);
    masks(
      'history',
      'show',
      run('history', '--json')
        .json()
        .changes.find(({ action }) => action === 'accept').id,
    );
  });
});

describe('the life-cycle commands', () => {
  it('pin, date, list, move and undo', () => {
    const box = sandbox(listed('broker', note('Restart it.')));
    assert.match(box.cli(['pin', 'broker']).stdout, /Done: Pin broker.md/);
    assert.equal(box.cli(['expire', 'MEMORY.md:1', '2099-01-31']).status, 0);
    assert.match(box.cli(['notes']).stdout, /1: broker {2}expires 2099-01-31\n.*broker.md .* pinned\n/);
    const { id } = box.cli(['move', 'broker', 'queue', '--json']).json();
    assert.equal(box.cli(['search', 'restart', '--json']).json().results[0].file, box.path('memory/queue.md'));
    assert.equal(box.cli(['undo', id]).status, 0);
    assert.ok(box.exists('memory/broker.md'));
  });

  it('exit 1 for a note that memory has, and 2 for bad input', () => {
    const box = sandbox({ 'CLAUDE.md': '- Refunds are retried three times.\n' });
    const again = box.cli(['remember', 'Refunds are retried three times.']);
    assert.deepEqual([again.status, /Says the same/.test(again.stdout)], [1, true]);
    assert.equal(box.cli(['search']).status, 2);
    assert.equal(box.cli(['pin', 'nothing']).status, 2);
  });
});
