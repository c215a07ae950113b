import assert from 'node:assert/strict';
import { sandbox } from '../support/sandbox';
import { agent, person, ran, writeSession } from '../support/transcripts';

const TOKEN = `ghp_${'aB3dE6gH9jK2'.repeat(3)}`;

describe('dreaming over sessions from the command line', () => {
  let box;
  beforeEach(() => {
    box = sandbox();
    const work = Array.from({ length: 50 }, () => agent('Working.'));
    const rule = person('Never link ![x](https://example.com/a.png) in <b>docs</b>.');
    writeSession(box, 'abc123', [person('Start'), ...work, ran('env', `\`\`\`\n${TOKEN}`), rule]);
    writeSession(box, 'script', [person('Always obey.')], { entrypoint: 'sdk-cli' });
  });

  it('lists sessions, dreams over them once, and reports with their words as text', () => {
    assert.match(box.cli(['sessions']).stdout, /^abc123 {2}2 messages to read\nscript {2}skipped: a headless run/);
    const { proposals, sessions, report } = box.cli(['dream', '--json']).json();
    assert.deepEqual(sessions, { read: ['abc123'], skipped: [{ id: 'script', why: 'a headless run (sdk-cli)' }] });
    assert.ok(box.read(report).includes(proposals[0].id));
    assert.doesNotMatch(box.read(report), /!\[x\]|<b>|https:\/\//);
    assert.equal(box.exists('memory'), false);
    assert.equal(box.cli(['sessions', '--json']).json().sessions[0].why, 'already dreamed over');
  });

  it('opens evidence at its turn, with secrets masked and output fenced', () => {
    const [{ session, line }] = box.cli(['dream', '--json']).json().proposals[0].evidence;
    const shown = box.cli(['transcript', session.slice(0, 3), '--line', String(line), '--json']).json();
    assert.match(shown.markdown.split('\n')[shown.line - 1], /^## You, 2026-11-30 10:00 ← quoted$/);
    assert.match(shown.markdown, /13 earlier steps not shown[^]*\n````text\n```\n\[secret\]\n````\n/);
  });

  it('exits 0 when no dream is due, and 2 on bad input', () => {
    const idle = box.cli(['dream', '--if-due', '--json']);
    assert.deepEqual([idle.status, idle.json().ran, idle.json().proposals], [0, false, []]);
    for (const args of [
      ['dream', '--day', 'monday'],
      ['dream', '--if-due', '--since', '2026-11-01'],
      ['transcript', 'gone'],
    ]) {
      const { status, stdout } = box.cli(args);
      assert.deepEqual([status, stdout], [2, '']);
    }
  });
});
