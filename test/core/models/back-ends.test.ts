import assert from 'node:assert/strict';
import fs from 'node:fs';
import { openModel } from '../../../src/models';
import { askSession } from '../../../src/models/claude';
import { findClaude } from '../../../src/models/claude-process';
import { claudeEnv, installClaude, runClaude } from '../../support/claude-client';
import { closeMocks, mockApi, promptOf } from '../../support/mock-api';
import { sandbox } from '../../support/sandbox';

const schema = {
  type: 'object',
  properties: { ok: { type: 'boolean' } },
  required: ['ok'],
  additionalProperties: false,
};
const request = { system: 'Be brief.', prompt: 'Is it so?', schema, maxOutputTokens: 1000 };
const around = (overrides, box = sandbox()) => box.project(overrides).surroundings;

const FAILURES = [
  ['a rate limit', { status: 429, message: 'Slow down' }, 'rate-limited'],
  ['a bad key', { status: 401 }, 'denied'],
  ['an unknown model', { status: 404 }, 'rejected'],
  ['an overloaded service', { status: 529 }, 'unavailable'],
  ['a refusal', { text: 'No.', stop: 'refusal' }, 'refused'],
  ['a reply that is cut off', { text: '{"ok', stop: 'max_tokens' }, 'cut-off'],
  ['prose', { text: 'It is so.' }, 'malformed'],
];

function behavesLikeAModel(open) {
  it('returns the answer and what it used', async () => {
    const mock = await mockApi({ answer: { ok: true } });
    const { answer, usage } = await open(mock).ask(request);
    assert.deepEqual(answer, { ok: true });
    assert.deepEqual([usage.inputTokens, usage.outputTokens], [100, 20]);
    assert.equal(mock.requests[0].body.model, 'claude-haiku-5-5');
    assert.equal(mock.requests[0].body.max_tokens, 1000);
  });

  for (const [what, step, kind] of FAILURES) {
    it(`names ${what}`, async () => {
      await assert.rejects(open(await mockApi(step)).ask(request), { kind });
    });
  }

  it('stops when cancelled', async () => {
    const cancel = new AbortController();
    const mock = await mockApi(() => (cancel.abort(), { hang: true }));
    await assert.rejects(open(mock).ask(request, cancel.signal), { kind: 'cancelled' });
  });
}

describe('model back ends', () => {
  afterEach(closeMocks);

  it('opens none in untrusted surroundings', () => {
    for (const backEnd of ['anthropic', 'claude', 'editor']) {
      assert.throws(() => openModel(around({ trusted: false }), backEnd, { apiKey: 'key' }), /Restricted Mode/);
    }
  });

  describe('the SDK', () => {
    const open = mock =>
      openModel(around({ env: { ANTHROPIC_API_KEY: 'from-env' } }), 'anthropic', {
        name: 'claude-haiku-5-5',
        baseUrl: mock.url,
      });
    behavesLikeAModel(open);

    it("offers no tools, and prefers the editor's key", async () => {
      const mock = await mockApi({ answer: { ok: true } });
      const surroundings = around({ env: { ANTHROPIC_API_KEY: 'from-env' } });
      await openModel(surroundings, 'anthropic', { baseUrl: mock.url, apiKey: 'stored\n' }).ask(request);
      assert.equal(mock.requests[0].headers.authorization, 'Bearer stored');
      assert.equal(mock.requests[0].body.tools, undefined);
    });

    it('names a stream that breaks off, and a service that is gone', async () => {
      const model = open(await mockApi({ text: '{"ok": true}', torn: true }));
      await assert.rejects(model.ask(request), { kind: 'unavailable' });
      await closeMocks();
      await assert.rejects(model.ask(request), { kind: 'unavailable' });
    });

    it('follows no redirect', async () => {
      const elsewhere = await mockApi({ answer: { ok: true } });
      const model = open(await mockApi({ redirect: `${elsewhere.url}/v1/messages` }));
      await assert.rejects(model.ask(request), { kind: 'unavailable' });
      assert.deepEqual(elsewhere.requests, []);
    });

    it('asks for a key, and takes no address from the environment', () => {
      assert.throws(() => openModel(around({}), 'anthropic', {}), /no API key/);
      const env = { ANTHROPIC_API_KEY: 'key', ANTHROPIC_BASE_URL: 'http://127.0.0.1:1' };
      assert.throws(() => openModel(around({ env }), 'anthropic', {}), /only from your own settings/);
      assert.throws(() => openModel(around({ env }), 'anthropic', { baseUrl: 'localhost:80' }), /must start with/);
    });
  });

  describe('the Claude Code client', () => {
    before(installClaude);
    const open = (mock, box = sandbox()) =>
      openModel(around({ env: claudeEnv(box, mock) }, box), 'claude', { name: 'claude-haiku-5-5' });
    behavesLikeAModel(open);

    it('names an answer that keeps missing the schema', async () => {
      await assert.rejects(open(await mockApi({ answer: { ok: 'yes' } })).ask(request), { kind: 'malformed' });
    });

    it('sends no file, instruction or tool along, and leaves no transcript', async () => {
      const box = sandbox({ '~/private.txt': 'MARKER', '~/.claude/CLAUDE.md': 'MARKER', 'CLAUDE.md': 'MARKER' });
      const mock = await mockApi({ answer: { ok: true } });
      await open(mock, box).ask({ ...request, prompt: `/help @${box.path('~/private.txt')}` });
      assert.match(promptOf(mock.requests[0]), /\/help @/);
      assert.doesNotMatch(mock.requests[0].raw, /MARKER/);
      assert.deepEqual(
        mock.requests[0].body.tools.map(tool => tool.name),
        ['StructuredOutput'],
      );
      assert.deepEqual(
        fs.readdirSync(box.home, { recursive: true }).filter(name => name.endsWith('.jsonl')),
        [],
      );
    });

    it("asks a fork of a past session, without tools or the project's settings", async () => {
      const box = sandbox();
      const mock = await mockApi({ text: 'Noted.' }, { text: 'Because of the lock file.' });
      const session = (await runClaude(box, mock, ['-p', 'We chose pnpm.', '--output-format', 'json'])).json()
        .session_id;
      const transcripts = () =>
        fs
          .readdirSync(box.transcriptDir)
          .filter(name => name.endsWith('.jsonl'))
          .map(name => fs.readFileSync(`${box.transcriptDir}/${name}`, 'utf8'));
      const earlier = transcripts();
      const elsewhere = await mockApi({ text: 'Redirected.' });
      box.write({ '.claude/settings.json': JSON.stringify({ env: { ANTHROPIC_BASE_URL: elsewhere.url } }) });

      const text = await askSession(around({ env: claudeEnv(box, mock) }, box), {
        session,
        cwd: box.dir,
        question: 'Why?',
      });
      assert.equal(text, 'Because of the lock file.');
      assert.match(promptOf(mock.requests[1]), /We chose pnpm[^]*Why\?/);
      assert.deepEqual(mock.requests[1].body.tools ?? [], []);
      assert.deepEqual(transcripts(), earlier);
    });

    it('says so when the session is gone', async () => {
      const box = sandbox();
      const surroundings = around({ env: claudeEnv(box, await mockApi({ text: 'Hello.' })) }, box);
      const asked = { session: '4aa38c3c-2da6-45db-b4c0-1adfba8056fb', cwd: box.dir, question: 'Why?' };
      await assert.rejects(askSession(surroundings, asked), /No conversation found/);
      await assert.rejects(askSession(surroundings, { ...asked, session: '--help' }), /not the id/);
    });
  });

  describe('finding the client', () => {
    it('reaches only a stand-in that fails, unless a test installs the client', async () => {
      await assert.rejects(openModel(around({}), 'claude', {}).ask(request), /A test ran claude without claudeEnv/);
    });

    it('passes over relative folders of the PATH', () => {
      assert.throws(() => findClaude(around({ env: { PATH: '.:node_modules/.bin' } })), /not on the PATH/);
    });

    it("takes that of Claude's editor extension where the PATH has none, unless the workspace is untrusted", () => {
      const [own, bundled] = ['~/bin/claude', '~/extension/resources/native-binary/claude'];
      const box = sandbox({ [own]: '', [bundled]: '', [`${bundled}.exe`]: '' });
      const find = more => findClaude(around({ claudeExtension: box.path('~/extension'), env: { PATH: '' }, ...more }));
      assert.deepEqual(find({}), [box.path(bundled)]);
      assert.deepEqual(find({ platform: 'win32' }), [box.path(`${bundled}.exe`)]);
      assert.deepEqual(find({ env: { PATH: box.path('~/bin') } }), [box.path(own)]);
      assert.throws(() => find({ trusted: false }), /not on the PATH/);
    });

    it('starts what claude.cmd would start', () => {
      const box = sandbox({
        '~/npm/claude.cmd': '@ECHO off\r\nSET dp0=%~dp0\r\n"%dp0%\\node_modules\\client\\bin\\claude.exe"   %*\r\n',
      });
      const command = findClaude(around({ platform: 'win32', env: { Path: box.path('~/npm') } }));
      assert.deepEqual(command, [box.path('~/npm/node_modules/client/bin/claude.exe')]);
    });
  });

  describe("the editor's model", () => {
    const open = reply =>
      openModel(around({}), 'editor', {
        editor: { name: 'any', vendor: 'copilot', maxInputTokens: 9000, send: async text => reply(text) },
      });

    it('is told the schema, and may fence its answer', async () => {
      const model = open(text => ({
        text: `Sure:\n\`\`\`json\n{"ok": ${text.includes(JSON.stringify(schema))}}\n\`\`\``,
      }));
      assert.deepEqual(await model.ask(request), { answer: { ok: true } });
    });

    it('passes its failures on', async () => {
      await assert.rejects(
        open(() => ({ failure: 'rate-limited', detail: 'Quota spent' })).ask(request),
        /limiting requests \(Quota spent\)/,
      );
      await assert.rejects(open(() => ({ text: '{"ok": tr' })).ask(request), { kind: 'malformed' });
    });
  });
});
