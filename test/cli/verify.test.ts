import assert from 'node:assert/strict';
import fs from 'node:fs';
import { claudeEnv, installClaude, run } from '../support/claude-client';
import { fireCli } from '../support/hooks';
import { closeMocks, mockApi, promptOf } from '../support/mock-api';
import { writeModelSettings } from '../support/model-replies';
import { CLI } from '../support/sandbox';
import { FALSE, HOLDS, NOTE, said, shop } from '../support/verify';

function answer(box, reply, ...flags) {
  box.write({ '~/reply.json': typeof reply === 'string' ? reply : JSON.stringify(reply) });
  return box.cli(['verify', '--answer', box.path('~/reply.json'), ...flags]);
}

describe('nightjar verify', () => {
  before(installClaude);
  afterEach(closeMocks);

  const environments = {
    anthropic: (box, mock) => (
      writeModelSettings(box, { baseUrl: mock.url }),
      { ...box.env, ANTHROPIC_API_KEY: 'mock-key' }
    ),
    claude: claudeEnv,
  };
  for (const [backEnd, envFor] of Object.entries(environments)) {
    it(`${backEnd}: asks first, looks things up, and shows the false entry with its line of code`, async () => {
      const box = shop();
      const mock = await mockApi(
        { answer: { lookUps: [{ search: 'retries' }] } },
        { answer: { verdicts: [FALSE, HOLDS] } },
      );
      const verify = (...flags) =>
        run(process.execPath, [CLI, 'verify', '--model', backEnd, ...flags], { cwd: box.dir, env: envFor(box, mock) });
      const refused = await verify();
      assert.deepEqual([refused.status, mock.requests.length], [2, 0]);
      assert.match(refused.stderr, /This project's code.*Up to about [\d,]+ tokens/s);

      const { status, stdout } = await verify('--yes');
      assert.equal(status, 0);
      assert.match(stdout, /src\/pay.ts:1 reads: export const MAX_RETRIES = 5;.*1 holds · 1 false\n1 proposal waits/s);
      assert.match(promptOf(mock.requests[1]), /LOOK-UP.*\nIn 1 file/);
      assert.deepEqual([(await verify()).status, mock.requests.length], [0, 2]);
    });
  }

  it('goes by hand until it writes no request, and its repairs can be taken in part', () => {
    const box = shop();
    const request = box.path('~/request.txt');
    assert.deepEqual(box.cli(['verify', 'MEMORY.md', '--prompt', request, '--json']).json(), { due: 2, dropped: [] });
    assert.equal(fs.statSync(request).mode & 0o777, 0o600);
    const reply = { verdicts: [FALSE, said('spent', 2)] };
    const { due, proposals } = answer(
      box,
      `\uFEFFHere it is:\r\n\`\`\`json\r\n${JSON.stringify(reply)}\r\n\`\`\`\r\n`,
      '--json',
    ).json();
    fs.rmSync(request);
    assert.deepEqual([due, box.cli(['verify', '--prompt', request]).status, box.exists(request)], [0, 0, false]);

    assert.match(
      box.cli(['review'], { input: 'p\n2\nq\n' }).stdout,
      /1\. Reword line 1\. False: The limit is five.*1 accepted/s,
    );
    assert.equal(box.read(NOTE), '- A failed payment is tried three times, since the bank drops calls.\n');
    box.cli(['undo']);
    const [whole] = box.cli(['dream', '--json']).json().proposals;
    assert.deepEqual([whole.id, box.cli(['accept', whole.id, '--part', '1']).status], [proposals[0].id, 0]);
    assert.match(box.read(NOTE), /five times.*\n- Prices are in cents/);
  });

  it('loses nothing to a reply that is broken, or is the reply to a dream', () => {
    const box = shop();
    answer(box, { verdicts: [HOLDS] });
    for (const reply of ['{"verdicts": [{"file": ', '', '{"candidates": [], "pairs": []}']) {
      const { status, stderr } = answer(box, reply);
      assert.deepEqual([status, /not in the form/.test(stderr)], [2, true]);
    }
    assert.equal(answer(box, { verdicts: [] }, '--json').json().entries.holds, 1);
  });

  it('is offered by a dream without a model, and says what it needs', () => {
    const box = shop();
    assert.match(
      box.cli(['dream']).stdout,
      /Entries: 2 not checked\.\nTo have a model read the code, run `nightjar verify`/,
    );
    assert.match(box.cli(['verify']).stderr, /needs a model/);
    answer(box, { verdicts: [FALSE, HOLDS] });
    assert.doesNotMatch(box.cli(['dream']).stdout, /To have a model/);
  });

  it('tells the agent of a false entry, at the start and in a search, until the code changes', async () => {
    const box = shop({
      [NOTE]: '- Be brief.\n',
      'CLAUDE.md': '- A failed payment is tried three times, since the bank drops calls.\n',
    });
    const atStart = async () =>
      (await fireCli(box, 'recall', 'SessionStart', { session_id: crypto.randomUUID() })).said;
    assert.equal(await atStart(), undefined);
    answer(box, { verdicts: [{ ...FALSE, file: 'CLAUDE.md' }] });
    assert.match(await atStart(), /three times.* \[False: The limit is five\. src\/pay.ts:1 reads/);
    assert.match(box.cli(['search', 'payment']).stdout, /False: The limit is five/);
    assert.equal(box.cli(['check']).status, 1);
    box.write({ 'src/pay.ts': 'export const MAX_RETRIES = 3;\n' });
    assert.deepEqual([await atStart(), box.cli(['check']).status], [undefined, 0]);
  });
});
