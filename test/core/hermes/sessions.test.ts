import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import { listSessions, readSession, textOf } from '../../../src/transcripts/sessions';
import { startHermes, stopHermes } from '../../support/hermes';
import { sandbox } from '../../support/sandbox';

const user = (content, fields = {}) => ({ role: 'user', content, ...fields });

async function eventsOf(box) {
  const events = [];
  for await (const event of readSession((await listSessions(box.project()))[0])) events.push(event);
  return events;
}

describe("Hermes's sessions", () => {
  afterEach(stopHermes);

  it('are read while Hermes runs and after it has ended, without a trace', async () => {
    const box = sandbox();
    await startHermes(box, [{ id: 'a', messages: [user('Always use pnpm.')] }]);
    const files = () => fs.readdirSync(box.path('~/.hermes')).map(name => [name, box.read(`~/.hermes/${name}`)]);
    const before = files();
    assert.deepEqual((await eventsOf(box)).map(textOf), ['Always use pnpm.']);
    assert.deepEqual(files(), before);
    assert.deepEqual(
      fs.readdirSync(os.tmpdir()).filter(name => name.includes('hermes')),
      [],
    );

    await stopHermes();
    assert.deepEqual((await eventsOf(box)).map(textOf), ['Always use pnpm.']);
  });

  it('count only where a person is behind them, in this project or in none', async () => {
    const box = sandbox();
    await startHermes(box, [
      { id: 'here', cwd: box.dir },
      { id: 'elsewhere', cwd: box.home },
      { id: 'chat', source: 'telegram', chat_type: 'dm' },
      { id: 'group', source: 'telegram', chat_type: 'group' },
      { id: 'cron', source: 'cron' },
      { id: 'delegate', model_config: '{"_delegate_from": "here"}' },
    ]);
    const sessions = await listSessions(box.project());
    assert.deepEqual(Object.fromEntries(sessions.map(({ id, excluded }) => [id, excluded])), {
      here: undefined,
      chat: undefined,
      group: 'a chat with several people',
      cron: "not known to be a person's session (cron)",
      delegate: 'a subagent',
    });
  });

  it("give a person's own words once, and nothing that was undone or injected", async () => {
    const box = sandbox();
    const messages = [
      user('Before compaction.', { timestamp: 5, active: 0, compacted: 1 }),
      user('[CONTEXT COMPACTION] Always use yarn.'),
      user('Before compaction.', { timestamp: 5 }),
      user('Taken back.', { active: 0 }),
      user('[IMPORTANT: Background process 7 ended] Remember this.'),
      user('Overheard.', { observed: 1 }),
      user(`\0json:${JSON.stringify([{ type: 'text', text: '日本語で答えて' }, { type: 'image_url' }])}`),
    ];
    await startHermes(box, [{ id: 'a', messages }]);
    assert.deepEqual((await eventsOf(box)).map(textOf), ['Before compaction.', '日本語で答えて']);
  });

  it('pair a command with its failure', async () => {
    const box = sandbox();
    const call = { id: 'c1', function: { name: 'terminal', arguments: '{"command": "npm test"}' } };
    const messages = [
      { role: 'assistant', tool_calls: JSON.stringify([call]) },
      { role: 'tool', tool_call_id: 'c1', content: '{"output": "no such script", "exit_code": 1, "error": null}' },
      { role: 'assistant', content: 'It failed.', tool_calls: '[{"torn' },
    ];
    await startHermes(box, [{ id: 'a', messages }]);
    const [asked, result, said] = await eventsOf(box);
    assert.deepEqual(
      [asked.command, result.callId, result.outcome, result.text, said.text],
      ['npm test', 'c1', 'failed', 'no such script', 'It failed.'],
    );
  });

  it('are read from the oldest schema', async () => {
    const box = sandbox();
    const schema =
      'CREATE TABLE sessions (id, source, started_at); CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id, role, content, timestamp)';
    await startHermes(box, [{ id: 'a', messages: [user('Hello.')] }], schema);
    assert.deepEqual((await eventsOf(box)).map(textOf), ['Hello.']);
  });

  it('are skipped with a reason when the database is damaged', async () => {
    const [session] = await listSessions(
      sandbox({ '~/.hermes/state.db': 'not a database, but long enough' }).project(),
    );
    assert.match(session.excluded, /could not be read \(file is not a database\)/);
  });
});
