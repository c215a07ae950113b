import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { dismissedKeys, dismissForMe } from '../../../src/checks/dismissals';
import { dream } from '../../../src/dream/dream';
import { listProjects } from '../../../src/app/stores';
import { archiveNote } from '../../../src/app/notes';
import { autoMemoryDir } from '../../../src/agents/claude/auto-memory';
import { accept } from '../../../src/review/accept';
import { reject } from '../../../src/review/reject';
import { restoreArchived } from '../../../src/review/restore-archived';
import { undo } from '../../../src/review/undo';
import { listArchive } from '../../../src/state/archive';
import { followMove } from '../../../src/state/moved';
import { look, propose, remove, replace } from '../../support/review';
import { sandbox } from '../../support/sandbox';

const texts = project => listArchive(project).map(({ text }) => text);

async function withArchive() {
  const box = sandbox({ 'memory/cart.md': 'See `src/a/cart.js` and `src/a/tax.js`.\n', 'memory/old.md': 'Runbook.\n' });
  box.commit('2026-01-01', { 'CLAUDE.md': '- a\n- b\n', 'src/a/cart.js': 'x', 'src/a/tax.js': 'y' });
  for (const change of [remove('memory/old.md'), replace('CLAUDE.md', 2, [])]) {
    await accept(box.project(), propose(box, [change]));
  }
  return box;
}

function opened(box, name) {
  const project = box.project({}, box.path(name));
  followMove(project);
  return project;
}

describe("every project's memory", () => {
  it('includes a folder that a setting of another project chose', () => {
    const box = sandbox({ '~/notes/a.md': 'Text.\n', '~/bank/a.js': '' });
    look(
      box.write({
        '.claude/settings.local.json': JSON.stringify({ autoMemoryDirectory: box.path('~/notes') }),
        'CLAUDE.md': '- a\n',
      }),
    );
    assert.deepEqual(
      listProjects(box.project({}, box.path('~/bank'))).projects.map(({ dir, folder }) => [dir, folder]),
      [[box.path('~/notes'), box.dir]],
    );
  });
});

describe('the history of a moved project', () => {
  it('follows a rename, and restores to the new places', async () => {
    const box = await withArchive();
    fs.renameSync(box.dir, box.path('~/store'));
    const project = opened(box, '~/store');
    const [entry, note] = listArchive(project);
    await restoreArchived(project, note.id);
    await undo(project, entry.change);
    assert.equal(box.read(path.join(autoMemoryDir(project), 'old.md')), 'Runbook.\n');
    assert.deepEqual([box.read('~/store/CLAUDE.md'), box.exists('~/shop')], ['- a\n- b\n', false]);
  });

  it('follows it back, with what happened in between', async () => {
    const box = await withArchive();
    fs.renameSync(box.dir, box.path('~/store'));
    const away = opened(box, '~/store');
    await restoreArchived(
      { ...away, surroundings: { ...away.surroundings, now: () => new Date('2027-01-01') } },
      listArchive(away)[0].id,
    );
    fs.renameSync(box.path('~/store'), box.dir);
    assert.deepEqual(texts(opened(box, '~/shop')), ['Runbook.']);
  });

  it('follows it to another disk, with what was dismissed, once the original is gone', async () => {
    const box = await withArchive();
    dismissForMe(box.project(), { key: 'a1', rule: 'duplicate', file: box.path('CLAUDE.md') });
    fs.cpSync(box.dir, box.path('~/store'), { recursive: true });
    assert.deepEqual(texts(opened(box, '~/store')), []);
    fs.rmSync(box.dir, { recursive: true });
    const project = opened(box, '~/store');
    assert.deepEqual([texts(project), [...dismissedKeys(project)]], [['- b', 'Runbook.'], ['a1']]);
  });

  it('is not joined by that of a copy that was used beside it and deleted', async () => {
    const box = await withArchive();
    fs.cpSync(box.dir, box.path('~/trial'), { recursive: true });
    await archiveNote(box.project({ now: () => new Date('2027-01-01') }, box.path('~/trial')), {
      file: 'CLAUDE.md',
      line: 1,
    });
    fs.rmSync(box.path('~/trial'), { recursive: true });
    assert.deepEqual(texts(opened(box, '~/shop')), ['- b', 'Runbook.']);
  });

  it('does not go to a copy until that merges the memory', async () => {
    const box = await withArchive();
    fs.rmSync(path.join(box.project().stateDir, 'place.json'));
    fs.cpSync(box.dir, box.path('~/store'), { recursive: true });
    fs.rmSync(box.dir, { recursive: true });
    const project = opened(box, '~/store');
    assert.deepEqual(texts(project), []);

    await accept(project, [(await dream(project)).proposals.find(({ kind }) => kind === 'merge-store').id]);
    assert.deepEqual(
      listArchive(project).map(({ file }) => file),
      [box.path('~/store/CLAUDE.md'), path.join(autoMemoryDir(project), 'old.md')],
    );
  });
});

describe('a repair that was rejected before a move', () => {
  const twice = what =>
    `- Use tabs in all of the ${what} files.\n- Other ${what}.\n- Use tabs in all of the ${what} files.\n`;
  const proposed = async (project, wanted = 'drop-duplicate') =>
    (await dream(project)).proposals.filter(({ kind }) => kind === wanted).map(({ id }) => id);

  async function rejected() {
    const box = sandbox({
      'memory/cart.md': 'See `src/a/cart.js` and `src/a/tax.js`.\n',
      'memory/style.md': twice('style'),
    });
    box.commit('2026-01-01', { 'CLAUDE.md': twice('source'), 'src/a/cart.js': 'x', 'src/a/tax.js': 'y' });
    const ids = await proposed(box.project());
    assert.equal(ids.length, 2);
    await reject(box.project(), ids);
    return { box, ids };
  }

  function moved(box, from, to) {
    const memory = autoMemoryDir(box.project({}, box.path(from)));
    fs.renameSync(box.path(from), box.path(to));
    const project = opened(box, to);
    fs.mkdirSync(path.dirname(autoMemoryDir(project)), { recursive: true });
    fs.renameSync(memory, autoMemoryDir(project));
    return project;
  }

  it('stays away through two moves, until its old id takes the rejection back', async () => {
    const { box, ids } = await rejected();
    assert.deepEqual(await proposed(moved(box, '~/shop', '~/store')), []);
    const project = moved(box, '~/store', '~/market');
    assert.deepEqual(await proposed(project), []);
    await undo(project, ids[0]);
    assert.equal((await proposed(project)).length, 1);
  });

  it('stays away after a move back, if it was rejected in between', async () => {
    const { box } = await rejected();
    const away = moved(box, '~/shop', '~/store');
    box.write({ '~/store/.claude/rules/a.md': twice('test') });
    const ids = await proposed(away);
    assert.equal(ids.length, 1);
    await reject(away, ids);
    assert.deepEqual(await proposed(moved(box, '~/store', '~/shop')), []);
  });

  it('stays away in a fresh clone that has merged the memory', async () => {
    const { box } = await rejected();
    box.git(['clone', '--quiet', '.', box.path('~/store')]);
    fs.rmSync(box.dir, { recursive: true });
    const project = opened(box, '~/store');
    assert.equal((await accept(project, await proposed(project, 'merge-store'))).done.length, 1);
    assert.deepEqual(await proposed(project), []);
  });
});
