import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { dream } from '../../../src/dream/dream';
import { loadMemory } from '../../../src/agents/load';
import { isWritable } from '../../../src/agents/writable';
import { accept, acceptMechanical } from '../../../src/app/decide';
import { undo } from '../../../src/review/undo';
import { confirmStore } from '../../../src/state/permission';
import { CART } from '../../support/anchors';
import { findingsOf } from '../../support/check';
import { sandbox } from '../../support/sandbox';

const OLD = '- Totals are summed in `src/cart.ts`.\n- Lint with `npm run lint`.\n';
const TWICE = '- Deploys go out from the release branch, never from main.\n'.repeat(2);

function link(box, name, target) {
  fs.mkdirSync(path.dirname(box.path(name)), { recursive: true });
  fs.symlinkSync(box.path(target), box.path(name));
}

/** A project that renamed a file and a script after `note` was written. */
function renamedSince(note, text = OLD) {
  const box = sandbox();
  box.commit('2026-01-01', { 'src/cart.ts': CART, 'package.json': '{"scripts": {"lint": "eslint"}}' });
  box.commit('2026-03-01', {
    'src/cart.ts': null,
    'src/basket.ts': CART,
    'package.json': '{"scripts": {"style": "eslint"}}',
  });
  return box.write({ [note]: text }, '2026-02-01');
}

async function tidy(project) {
  await dream(project);
  await acceptMechanical(project);
}

describe("a file of the user's or of another project", () => {
  const ways = {
    'an import of the global file': [
      '~/.claude/CLAUDE.md',
      box => box.write({ 'CLAUDE.md': '@~/.claude/CLAUDE.md\n' }),
    ],
    'a link to the global file': ['~/.claude/CLAUDE.md', box => link(box, 'CLAUDE.md', '~/.claude/CLAUDE.md')],
    "a link to the user's rules": ['~/.claude/rules/a.md', box => link(box, '.claude/rules', '~/.claude/rules')],
    "a link to the user's .claude": ['~/.claude/rules/a.md', box => link(box, '.claude', '~/.claude')],
    "a setting that names the user's rules": [
      '~/.claude/rules/a.md',
      box => box.write({ '.claude/settings.json': '{"autoMemoryDirectory": "~/.claude/rules"}' }),
    ],
    "an import of the user's skill": [
      '~/.claude/skills/a/SKILL.md',
      box => box.write({ 'CLAUDE.md': '@~/.claude/skills/a/SKILL.md\n' }),
    ],
    'a link to the file above': ['~/CLAUDE.md', box => link(box, 'CLAUDE.md', '~/CLAUDE.md')],
    "a link to a sibling's instructions": ['~/bank/CLAUDE.md', box => link(box, 'CLAUDE.md', '~/bank/CLAUDE.md')],
    "a link to a sibling's rule": [
      '~/bank/.claude/rules/a.md',
      box => link(box, '.claude/rules/a.md', '~/bank/.claude/rules/a.md'),
    ],
    "a link to a sibling's store": [
      '~/bank/.claude/memory/MEMORY.md',
      box => link(box, '.claude/memory', '~/bank/.claude/memory'),
    ],
    'an import from a nested repository': [
      'sdk/CLAUDE.md',
      box => box.write({ 'CLAUDE.md': '@sdk/CLAUDE.md\n' }).git(['init', '-q', 'sdk']),
    ],
    'a repository nested in the rules': [
      '.claude/rules/team/a.md',
      box => box.git(['init', '-q', '.claude/rules/team']),
    ],
    "a link to a nested repository's rules": [
      'sdk/.claude/rules/a.md',
      box => (box.git(['init', '-q', 'sdk']), link(box, '.claude/rules', 'sdk/.claude/rules')),
    ],
  };
  for (const [way, [note, lead]] of Object.entries(ways)) {
    it(`is neither judged by this history nor written through ${way}`, async () => {
      const box = renamedSince(note);
      lead(box);
      const notes = loadMemory(box.project()).stores.flatMap(store => store.notes);
      assert.ok(notes.some(({ realFile }) => realFile === box.path(note)));
      assert.deepEqual(
        (await findingsOf(box)).filter(({ rule }) => rule.startsWith('stale')),
        [],
      );
      await tidy(box.project());
      assert.equal(box.read(note), OLD);
    });
  }

  it("is not made through a link to the user's folders", () => {
    const box = sandbox({ '~/.claude/rules/a.md': '', '~/.claude/skills/keep': '' });
    for (const folder of ['rules', 'skills']) link(box, `.claude/${folder}`, `~/.claude/${folder}`);
    const files = ['.claude/rules/new.md', '.claude/skills/new/SKILL.md', '~/bank/CLAUDE.md', '~/.claude/rules/new.md'];
    assert.deepEqual(
      files.filter(file => isWritable(box.project(), box.path(file))),
      ['~/.claude/rules/new.md'],
    );
  });

  it("keeps a link into some project's folder, which this one lacks", async () => {
    const box = sandbox({ '~/.claude/agent-memory/tester/MEMORY.md': '- [Guide](docs/guide.md)\n- [Gone](gone.md)\n' });
    assert.deepEqual(
      (await findingsOf(box, 'broken-link')).map(({ text }) => text),
      ['gone.md'],
    );
  });

  it("is this project's once the link is confirmed", async () => {
    const box = renamedSince('~/dotfiles/shop.md');
    link(box, 'CLAUDE.local.md', '~/dotfiles/shop.md');
    assert.match(loadMemory(box.project()).stores[0].remarks[0], /not held against its code: CLAUDE\.local\.md\./);
    confirmStore(box.project(), box.path('CLAUDE.local.md'));
    await tidy(box.project());
    assert.match(box.read('~/dotfiles/shop.md'), /src\/basket\.ts[^]*npm run style/);
  });

  it("is still tidied as the user's own, in a dotfiles repository and above the project", async () => {
    const box = sandbox({ '~/dotfiles/CLAUDE.md': TWICE, '~/CLAUDE.md': TWICE.replaceAll('Deploys', 'Builds') });
    box.git(['init', '-q', box.path('~/dotfiles')]);
    link(box, '~/.claude/CLAUDE.md', '~/dotfiles/CLAUDE.md');
    await tidy(box.project());
    assert.deepEqual(
      ['~/dotfiles/CLAUDE.md', '~/CLAUDE.md'].map(file => box.read(file).match(/never/g).length),
      [1, 1],
    );
  });
});

describe('another checkout', () => {
  function withWorktree(place, note) {
    const box = sandbox();
    box.commit('2026-01-01', { [note]: TWICE });
    box.git(['worktree', 'add', '--quiet', box.path(place)]);
    const memoryFolders = note.startsWith('notes') ? [box.path(`${place}/notes`)] : [];
    return { box, worktree: box.project({ memoryFolders }, box.path(place)) };
  }

  for (const place of ['~/feature', '.claude/worktrees/feature']) {
    for (const note of ['CLAUDE.md', '.claude/rules/a.md', 'notes/MEMORY.md']) {
      it(`has its ${note} changed and changed back only from ${place}`, async () => {
        const { box, worktree } = withWorktree(place, note);
        const ids = (await dream(worktree)).proposals.map(({ id }) => id);
        assert.match((await accept(box.project(), ids)).failed[0].why, /belongs to another checkout/);
        assert.equal(box.read(`${place}/${note}`), TWICE);
        await acceptMechanical(worktree);
        assert.match((await undo(box.project())).failed[0].why, /belongs to another checkout/);
        assert.deepEqual([box.read(note), box.read(`${place}/${note}`).repeat(2)], [TWICE, TWICE]);
      });
    }
  }
});
