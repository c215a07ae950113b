import assert from 'node:assert/strict';
import { launcherFile } from '../../src/state/hook-setup/command';
import { claudeEnv, installClaude, run, runClaude } from '../support/claude-client';
import { closeMocks, mockApi, promptOf } from '../support/mock-api';
import { CLI, sandbox } from '../support/sandbox';

const bash = command => ({ tool: 'Bash', input: { command } });
const DONE = { text: 'Done.' };

function withHooks(...names) {
  const box = sandbox({ 'test.sh': 'touch tested; exit 1\n' });
  assert.equal(box.cli(['hooks', 'install', ...names, '--yes']).status, 0);
  return box;
}

async function session(box, mock, prompt, ...args) {
  const allowed = ['--permission-mode', 'acceptEdits', '--allowedTools', 'Bash'];
  return (await runClaude(box, mock, ['-p', prompt, '--output-format', 'json', ...args, ...allowed])).json();
}

describe('guard, bet, task, colony and witness in the real client', () => {
  before(installClaude);
  afterEach(closeMocks);

  it('guard stops a command and an edit, leaves one to the person, and lets a mention pass', async () => {
    const box = sandbox();
    box.cli(['guard', 'add', 'mkdir forbidden', '--why', 'It fills the disk.']);
    box.cli(['guard', 'add', 'mkdir doubtful', '--ask']);
    box.cli(['guard', 'add', '--edit', '*.lock']);
    const mock = await mockApi(
      bash('cd . && A=1 mkdir -p forbidden'),
      bash('mkdir doubtful'),
      { tool: 'Write', input: { file_path: box.path('uv.lock'), content: 'x' } },
      bash('echo "mkdir forbidden" > mention'),
      DONE,
    );
    await session(box, mock, 'Go');
    assert.deepEqual(['forbidden', 'doubtful', 'uv.lock', 'mention'].filter(box.exists), ['mention']);
    assert.match(mock.requests[1].raw, /The user has forbidden `mkdir forbidden`.*It fills the disk/);
    assert.match(mock.requests[2].raw, /The user must approve `mkdir doubtful`/);
  });

  it('bet stops a test run until it is predicted, and the line that it suggests works', async () => {
    const box = withHooks('bet');
    const follow = ({ raw }) => {
      assert.equal(box.exists('tested'), false);
      return bash(`${/\\n(\S+ bet green '[^']+' &&)/.exec(raw)[1]} sh test.sh`);
    };
    await session(box, await mockApi(bash('sh test.sh'), follow, DONE), 'Test it');
    assert.equal(box.exists('tested'), true);
    assert.deepEqual(box.cli(['bet', '--json']).json().predicted.green, { green: 0, red: 1 });
  });

  it('task comes back on resume and after compaction', async () => {
    const box = withHooks('task');
    const nightjar = launcherFile(box.project().surroundings);
    const mock = await mockApi(bash(`${nightjar} task start Fix rounding`), DONE);
    const { session_id } = await session(box, mock, 'Go');
    assert.ok(mock.requests[0].raw.includes(`${nightjar} task start`));

    box.cli(['task', 'rule-out', 'Floats']);
    await session(box, mock, 'Go on', '--resume', session_id);
    assert.match(mock.requests.at(-1).raw, /Ruled out: Floats/);

    await session(box, mock, '/compact', '--resume', session_id);
    await session(box, mock, 'And now?', '--resume', session_id);
    assert.match(promptOf(mock.requests.at(-1)), /Goal: Fix rounding\n- Ruled out: Floats/);
    assert.doesNotMatch(mock.requests.at(-1).raw, /task start Fix rounding/);
  });

  it('colony asks a silent subagent for its status, and tells the next one', async () => {
    const box = withHooks('colony');
    const input = { description: 'Review', prompt: 'Review the cart', subagent_type: 'general-purpose' };
    const delegate = { tool: 'Agent', input: { ...input, run_in_background: false } };
    const reports = [{ text: 'Fine.' }, { text: 'Fine.\n\n**Status:** cart reviewed' }];
    const mock = await mockApi(delegate, ...reports, delegate, { text: 'Status: nothing left' }, DONE);
    await session(box, mock, 'Go');
    assert.match(mock.requests[1].raw, /End your final reply with a line/);
    assert.match(mock.requests[2].raw, /Give your final reply again/);
    assert.match(mock.requests[4].raw, /general-purpose \(stopped\): cart reviewed/);
    const { members } = box.cli(['colony', '--json']).json();
    assert.deepEqual(
      members.map(({ status }) => status),
      ['nothing left', 'cart reviewed'],
    );
  });

  it('witness logs each session, and ask questions a fork of the right one once the user agrees', async () => {
    const box = withHooks('witness');
    const mock = await mockApi(DONE, DONE, { text: 'Per line.' });
    const { session_id } = await session(box, mock, 'Round the tax on each line');
    await session(box, mock, 'Sort the menu');
    const ask = (...args) =>
      run(process.execPath, [CLI, 'ask', 'How is tax rounded?', ...args], { cwd: box.dir, env: claudeEnv(box, mock) });
    assert.deepEqual([(await ask()).status, mock.requests.length], [2, 2]);

    const { stdout } = await ask('--yes');
    assert.match(stdout, new RegExp(`^Session ${session_id} answers, from what it knew on [\\d-]{10}:\n\nPer line\\.`));
    assert.match(promptOf(mock.requests[2]), /Round the tax[^]*How is tax rounded/);
    assert.deepEqual(mock.requests[2].body.tools ?? [], []);
  });
});
