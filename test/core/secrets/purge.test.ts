import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { checkProject } from '../../../src/checks/check';
import { logWitness, readWitnesses } from '../../../src/hooks/records/witnesses';
import { log, readHookLog } from '../../../src/hooks/log';
import { archiveNote } from '../../../src/app/notes';
import { loadMemory } from '../../../src/agents/load';
import { accept } from '../../../src/review/accept';
import { listHistory, withDiffs } from '../../../src/review/history';
import { describePurge, purge } from '../../../src/review/purge';
import { undo } from '../../../src/review/undo';
import { listArchive } from '../../../src/state/archive';
import { readEntries } from '../../../src/state/journal';
import { keepRewording } from '../../../src/state/rewordings';
import { look, propose, replace, tree } from '../../support/review';
import { sandbox } from '../../support/sandbox';
import { assertNoSecret, FORMS, random } from '../../support/secrets';
import { person, writeSession } from '../../support/transcripts';

const INDEX = 'memory/MEMORY.md';
const TOKEN = `ghp_${random(36)}`;
const stored = box => JSON.stringify(tree(box.env.NIGHTJAR_HOME));
const purged = (box, text = undefined) => purge(box.project(), loadMemory(box.project()), text);

function watched(files) {
  const box = sandbox(files);
  look(box);
  return box;
}

describe('purge', () => {
  for (const [name, secret, given] of [
    ['a credential that it finds', TOKEN],
    ['a text that it is given', 'hun"tér\\2', true],
  ]) {
    it(`takes ${name} out of all that is stored, and undo still works`, async () => {
      const box = watched({ [INDEX]: `- a\n- The key is ${secret} for now\n` });
      const project = box.project();
      await accept(project, propose(box, [replace(INDEX, 2, [])]));
      fs.writeFileSync(path.join(project.stateDir, 'report.md'), `Removed ${secret}, or ${secret.slice(0, 8)}…`);
      log(project, { outcome: 'said', text: `Use ${secret}` });
      keepRewording(project, { id: 'a', files: [{ file: INDEX, before: secret, after: secret, typed: `${secret}!` }] });
      assert.ok(stored(box).includes(secret.slice(0, given ? 3 : 4)));

      const { stillIn } = await purged(box, given && secret);
      assert.deepEqual([stored(box).includes(secret.slice(0, given ? 3 : 4)), stillIn], [false, []]);
      assert.equal(readHookLog(project)[0].text, 'Use [secret]');
      assert.equal(listArchive(project)[0].text, '- The key is [secret] for now');
      await undo(project);
      assert.equal(box.read(INDEX), '- a\n- The key is [secret] for now\n');
    });
  }

  it('takes every form, in any encoding, and keeps the lines', async () => {
    const text = Object.values(FORMS).reduce((all, form) => `${all}${form.text}\n\n`, '');
    const box = watched({ [INDEX]: text, 'memory/wide.md': Buffer.from(`\uFEFF${TOKEN}`, 'utf16le') });
    await accept(box.project(), propose(box, [replace(INDEX, 1, [], text.split('\n').length - 1)]));
    await checkProject(box.write({ 'memory/wide.md': null }).project());
    await purged(box);
    assertNoSecret(stored(box), 'the state');
    assert.ok(!stored(box).replaceAll('\\u0000', '').includes(TOKEN));
    assert.equal(listArchive(box.project())[0].text.split('\n').length, text.split('\n').length - 1);
  });

  it("takes one from a session's topics, which are in lower case", async () => {
    const box = watched({ [INDEX]: '- DB_PASSWORD=Sunshine2024\n' });
    await logWitness(box.project(), 'one', writeSession(box, 'one', [person('Try Sunshine2024')]));
    await purged(box);
    assert.deepEqual(readWitnesses(box.project())[0].topics, ['try', '[secret]']);
  });

  it('leaves a password that is an everyday word wherever it is just that word', async () => {
    const box = watched({ [INDEX]: '- Start postgres with PGPASSWORD=postgres\n' });
    await accept(box.project(), propose(box, [replace(INDEX, 1, [])]));
    await purged(box);
    assert.equal(listArchive(box.project())[0].text, '- Start postgres with PGPASSWORD=[secret]');
  });

  for (const [what, secretIn] of Object.entries({
    "a note's name": () => 'postgres',
    'a folder': () => 'projects',
    'an id': ({ id }) => id.slice(0, 8),
    "a version's hash": ({ files }) => files[0].before.blob.slice(0, 8),
    'a date': ({ at }) => at.slice(0, 10),
  })) {
    it(`keeps the journal whole when the text is also in ${what}`, async () => {
      const files = { [INDEX]: '- [Db](postgres.md), [[postgres]]\n', 'memory/postgres.md': 'A runbook.\n' };
      const box = watched(files);
      const project = box.project();
      await archiveNote(project, { file: 'postgres.md' });
      const secret = secretIn(readEntries(project).at(-1));
      look(box.write({ 'CLAUDE.md': `The door opens to ${secret}\n` }));
      look(box.write({ 'CLAUDE.md': 'Ask Ann.\n' }));

      assert.match(describePurge(await purged(box, secret)), /Removed 1 secret.*part of a path or an id/);
      assert.match(JSON.stringify(withDiffs(project, listHistory(project))), /opens to \[secret\]/);
      assert.deepEqual((await undo(project)).failed, []);
      assert.deepEqual(Object.keys(files).map(box.read), Object.values(files));
    });
  }

  describe('with other projects', () => {
    async function withBank() {
      const box = watched({ [INDEX]: '- a\n', '~/bank/CLAUDE.md': `- ${TOKEN}\n` });
      const bank = box.project({}, box.path('~/bank'));
      await checkProject(bank);
      await checkProject((box.write({ '~/bank/CLAUDE.md': '- b\n' }), bank));
      return { box, bank };
    }

    it('finds a secret that only their history holds', async () => {
      const { box } = await withBank();
      assert.match(describePurge(await purged(box)), /^Removed 1 secret/);
      assert.ok(!stored(box).includes(TOKEN));
      assert.match(describePurge(await purged(box)), /^Nothing that Nightjar has stored/);
    });

    for (const [name, text, why] of [
      ['queue.json', '{"version":9}', /newer Nightjar/],
      ['intent.json', '{"version":1,"data":[]}', /interrupted write/],
    ] as const) {
      it(`says which it had to leave alone, for its ${name}`, async () => {
        const { box, bank } = await withBank();
        const before = tree(box.write({ [path.join(bank.stateDir, name)]: text }).path(bank.stateDir));
        const said = describePurge(await purged(box));
        assert.match(said, why);
        assert.doesNotMatch(said, /Nothing that Nightjar has stored/);
        assert.deepEqual(tree(bank.stateDir), before);
      });
    }
  });

  it('names the notes and guards that still hold it, and refuses a short text', async () => {
    const box = watched({ [INDEX]: `- ${TOKEN}\n` });
    assert.deepEqual((await purged(box)).stillIn, [box.path(INDEX)]);
    const guard = path.join(box.project().stateDir, 'guards', 'drop.json');
    box.write({ [guard]: '{"version":1,"data":{"pattern":"dropdb lantern"}}' });
    assert.deepEqual((await purged(box, 'lantern')).stillIn, [guard]);
    assert.match(box.read(guard), /dropdb lantern/);
    await assert.rejects(purged(box, 'the'), /at least 6 characters/);
  });
});
