import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { takeAutoDreamNotice } from '../../../src/dream/runs';
import { dream } from '../../../src/dream/dream';
import { dueState } from '../../../src/dream/due';
import { dreamIfDue } from '../../../src/app/scheduled';
import { NOW, sandbox } from '../../support/sandbox';
import { person, writeSession } from '../../support/transcripts';

const after = (box, hours) => box.project({ now: () => new Date(Date.parse(NOW) + hours * 3_600_000) });
const scheduled = (schedule, files = {}) =>
  sandbox({ '~/.nightjar/settings.json': JSON.stringify({ schedule }), ...files });
const reportsOf = box =>
  fs.readdirSync(path.join(box.project().stateDir, 'reports')).filter(name => name.endsWith('.md'));
const nothing = { candidates: [], drafts: [], done: [], skipped: [], dropped: [] };

function addSessions(box, ...ids) {
  for (const id of ids) writeSession(box, id, [person('Build the site.')]);
  return box;
}

describe('the schedule', () => {
  it('is due after 24 hours and 5 new sessions, and not after either alone', async () => {
    const box = addSessions(sandbox(), ...'abcd');
    assert.equal((await dreamIfDue(box.project())).ran, false);
    assert.equal((await dreamIfDue(addSessions(box, 'e').project())).ran, true);
    assert.equal((await dueState(after(box, 48))).due, false);
    addSessions(box, ...'fghij');
    assert.equal((await dueState(after(box, 23))).due, false);
    assert.equal((await dueState(after(box, 23.99))).due, true);
  });

  it('makes up missed days with one dream and one report', async () => {
    const box = addSessions(scheduled({ sessions: 1 }), 'a');
    await dreamIfDue(box.project());
    addSessions(box, 'b', 'c');
    assert.deepEqual((await dreamIfDue(after(box, 96))).sessions.read, ['b', 'c']);
    assert.equal((await dreamIfDue(after(box, 97))).ran, false);
    assert.deepEqual(reportsOf(box), ['2026-12-01.md', '2026-12-05.md']);
  });

  it('makes up a failed dream once, in the same report, and then waits a day', async () => {
    const box = addSessions(scheduled({ sessions: 1, useModel: true }), 'a');
    const askModel = async () => ({ ...nothing, failure: 'The model is overloaded.' });
    const ran = [];
    for (const hours of [0, 1, 2]) ran.push((await dreamIfDue(after(box, hours), { askModel })).ran);
    assert.deepEqual([ran, reportsOf(box)], [[true, true, false], ['2026-12-01.md']]);
    assert.match((await dueState(after(box, 26))).why, /^1 new session,/);
  });

  it('leaves the model out unless it is switched on for the schedule', async () => {
    const box = addSessions(scheduled({ sessions: 1 }), 'a');
    const { ran } = await dreamIfDue(box.project(), { askModel: () => assert.fail('The model was asked.') });
    assert.equal(ran, true);
  });

  it('runs one dream at a time', async () => {
    const box = addSessions(scheduled({ sessions: 1 }), 'a');
    const first = dream(box.project());
    await assert.rejects(dream(box.project()), /Another dream is running/);
    assert.equal((await dreamIfDue(box.project())).ran, false);
    await first;
    await dream(box.project());
    assert.deepEqual(reportsOf(box), ['2026-12-01-2.md', '2026-12-01.md']);
  });

  it('accepts unattended only the bulk kinds that the user names', async () => {
    const files = {
      'memory/MEMORY.md': '- [Cart](cart.md)\n',
      'memory/cart.md': 'Totals.\n',
      'memory/tax.md': 'VAT is added last.\n',
    };
    const cautious = scheduled({ sessions: 0 }, files);
    const { accepted, proposals } = await dreamIfDue(cautious.project());
    assert.deepEqual([accepted, cautious.read('memory/MEMORY.md')], [[], files['memory/MEMORY.md']]);

    const box = scheduled({ sessions: 0, accept: [proposals[0].kind, 'preference'] }, files);
    writeSession(box, 'a', [person('Never push straight to main.')]);
    assert.deepEqual(
      (await dreamIfDue(box.project())).proposals.map(({ kind }) => kind),
      ['preference'],
    );
    assert.match(box.read('memory/MEMORY.md'), /tax\.md/);
  });

  it('keeps sessions due when the report cannot be written', async () => {
    const box = addSessions(sandbox(), 'a');
    box.write({ [path.join(box.project().stateDir, 'reports')]: 'in the way' });
    await assert.rejects(dream(box.project()));
    assert.match((await dueState(box.project())).why, /^1 new session,/);
  });

  it('names a setting that is wrong', async () => {
    await assert.rejects(dueState(scheduled({ hours: 'daily' }).project()), /settings\.json: schedule\.hours/);
  });

  it("says once that the agent's Auto Dream is on", () => {
    const box = sandbox();
    assert.equal(takeAutoDreamNotice(box.project()), undefined);
    box.write({ '~/.claude/settings.json': '{"autoDreamEnabled": true}' });
    assert.match(takeAutoDreamNotice(box.project()), /Auto Dream is on/);
    assert.equal(takeAutoDreamNotice(box.project()), undefined);
  });
});
