import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { isConfirmed } from '../../src/agents/ownership';
import { NightjarError } from '../../src/base/errors';
import { checkProject } from '../../src/checks/check';
import { dream } from '../../src/dream/dream';
import { answering, composeRequest } from '../../src/reflect/model/by-hand';
import { requireConsent } from '../../src/requests/consent';
import { readGuards } from '../../src/guards/guard';
import { listColony } from '../../src/hooks/records/colony';
import { readTask } from '../../src/hooks/records/task';
import { readWitnesses } from '../../src/hooks/records/witnesses';
import { readHookLog } from '../../src/hooks/log';
import { accept } from '../../src/review/accept';
import { listHistory, sinceLastLook, withDiffs } from '../../src/review/history';
import { listProposals } from '../../src/review/proposals';
import { undo } from '../../src/review/undo';
import { listArchive } from '../../src/state/archive';
import { datedDismissals } from '../../src/checks/dismissals';
import { settledBets } from '../../src/state/bets';
import { listDecisions } from '../../src/state/decisions';
import { reply, writeLessonSession } from '../support/model-replies';
import { NOTES } from '../support/rotten-shop';
import { fromPortableCopy, portableCopy, stateFiles, usedShop } from '../support/used-state';

const FIXTURES = path.resolve(__dirname, '../fixtures/stored');

const notesOf = box => Object.keys(NOTES).map(name => box.exists(name) && box.read(name));

/** Between them they read every kind of stored file. Gives what they had to say against one. */
async function complaintsOf(box) {
  const project = box.project();
  writeLessonSession(box);
  const readers = [
    () => dream(project),
    () => composeRequest(project, {}, () => undefined),
    async () => (await dream(project, { askModel: answering(JSON.stringify(reply().answer)) })).failure,
    () => requireConsent(project, { destination: 'nowhere', lines: [] }, async () => true),
    () => [listHistory(project), sinceLastLook(project), isConfirmed(project, box.dir), readWitnesses(project)],
    () => readGuards(project).faults.join(),
    () => datedDismissals(project),
  ];
  const complaints = [];
  for (const read of readers) {
    try {
      const result = await read();
      if (result && typeof result === 'string') complaints.push(result);
    } catch (error) {
      if (!(error instanceof NightjarError)) throw error;
      complaints.push(error.message);
    }
  }
  return complaints;
}

describe('what Nightjar stores', function () {
  this.timeout(300_000);
  let used;
  before(async () => (used = await usedShop()));

  it('has a format version in every file, and is closed to other users', () => {
    for (const name of stateFiles(used)) {
      const file = path.join(used.project().stateDir, name);
      // A blob is a note's own bytes, a report is for people, and a cache that does not fit is made anew.
      if (!/^(blobs|cache)\/|\.md$/.test(name)) assert.match(used.read(file), /^\s*\{\s*"version": ?1,/, name);
    }
    assert.equal(fs.statSync(used.project().stateDir).mode & 0o077, 0);
  });

  const spoilers = {
    'cut short': [text => text.slice(0, 20), /is damaged|no guard that this Nightjar can read/],
    'from a newer version': [text => text.replace(/"version": ?1/, '"version":2'), /newer Nightjar|version is not 1/],
  };
  for (const [how, [spoil, cause]] of Object.entries(spoilers)) {
    it(`is named and left alone when it is ${how}, and work goes on once it is moved aside`, async () => {
      const copy = portableCopy(used);
      // With a pair left to judge there would be a new request, which rightly replaces the record of the last.
      copy['notes/CLAUDE.md.txt'] = NOTES['CLAUDE.md'].replace(/^.*session cookie.*\n/m, '');
      const names = Object.keys(copy).filter(name => /(?<!reports.*|journal.*[2-9])\.json$/.test(name));
      assert.ok(names.length >= 15, names.join());
      for (const name of names) {
        const box = fromPortableCopy({ ...copy, [name]: spoil(copy[name]) });
        const file = path.join(box.project().stateDir, name.slice('state/'.length));
        const before = [box.read(file), notesOf(box)];
        const complaints = await complaintsOf(box);
        assert.ok(complaints.length > 0, `${name} was not noticed`);
        for (const complaint of complaints) assert.ok(complaint.includes(file) && cause.test(complaint), complaint);
        assert.deepEqual([box.read(file), notesOf(box)], before, name);
        fs.rmSync(file);
        await dream(box.project());
      }
    });
  }

  it('is not taken for empty, and overwritten, when it cannot be opened', async () => {
    const { 'state/decisions.json': decisions, ...rest } = portableCopy(used);
    const box = fromPortableCopy({ ...rest, 'state/decisions.json/in-the-way': decisions });
    await assert.rejects(dream(box.project()), /decisions.json cannot be opened/);
  });

  it('gives the same findings with a damaged cache', async () => {
    const check = async () => (await checkProject(used.project())).findings;
    const before = await check();
    const cached = stateFiles(used).filter(name => name.startsWith('cache/'));
    assert.ok(cached.length > 2);
    for (const name of cached) fs.truncateSync(path.join(used.project().stateDir, name), 20);
    assert.deepEqual(await check(), before);
    await dream(used.project());
  });

  it("keeps a hook's later records after a torn or newer one", () => {
    const file = path.join(
      used.project().stateDir,
      stateFiles(used).find(name => name.includes('tasks/')),
    );
    fs.appendFileSync(file, '\n{"version":2,"data":{"op":"done"}}\n{"version":1,"da');
    used.cli(['task', 'next', 'Add an index']);
    assert.deepEqual(Object.values(readTask(used.project())).slice(0, 2), ['Speed up the export', 'Add an index']);
  });
});

for (const version of fs.readdirSync(FIXTURES)) {
  describe(`what version ${version} stored`, () => {
    const dir = path.join(FIXTURES, version);
    const names = fs.readdirSync(dir, { recursive: true }).filter(name => fs.statSync(path.join(dir, name)).isFile());
    const copy = Object.fromEntries(
      names.map(name => [name.replaceAll(path.sep, '/'), fs.readFileSync(path.join(dir, name), 'utf8')]),
    );

    it('opens whole', async () => {
      const box = fromPortableCopy(copy);
      const project = box.project();
      assert.deepEqual(
        {
          verdicts: listDecisions(project).map(({ verdict }) => verdict),
          archived: listArchive(project).some(({ text }) => text === NOTES['memory/freeze.md'].trimEnd()),
          confirmed: isConfirmed(project, box.path('memory')),
          guards: readGuards(project).guards.map(({ pattern }) => pattern),
          task: readTask(project).goal,
          hooks: [readHookLog, listColony, readWitnesses, settledBets].map(read => read(project).length),
        },
        {
          verdicts: ['accepted', 'accepted', 'rejected'],
          archived: true,
          confirmed: true,
          guards: ['git push --force'],
          task: 'Speed up the export',
          hooks: [1, 1, 1, 1],
        },
      );
      assert.match(JSON.stringify(withDiffs(project, listHistory(project))), /\+It gives up after a day/);
      assert.deepEqual(await complaintsOf(box), []);
    });

    it('has proposals that can be accepted, and accepts that can be undone', async () => {
      const box = fromPortableCopy(copy);
      const project = box.project();
      const lesson = listProposals(project).find(({ phase }) => phase === 'reflect');
      assert.deepEqual((await accept(project, [lesson.id])).failed, []);
      assert.match(box.read('memory/MEMORY.md'), /Invoice export/);
      for (let outcome; (outcome = await undo(project)).done.length + outcome.failed.length > 0;) {
        assert.deepEqual(outcome.failed, []);
      }
      for (const name of ['memory/MEMORY.md', 'memory/freeze.md']) assert.equal(box.read(name), NOTES[name]);
    });
  });
}
