import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { AGENTS } from '../../src/agents';
import { loadMemory } from '../../src/agents/load';
import { leavesAgentFolder } from '../../src/agents/ownership';
import { loadedAtStart } from '../../src/agents/startup';
import { acceptMechanical } from '../../src/app/decide';
import { dream } from '../../src/dream/dream';
import { markdownFiles } from '../../src/memory/note';
import { flagged } from '../support/check';
import { sandbox } from '../support/sandbox';

const isRule = file => /[\\/]\.wren[\\/][^\\/]+\.rule$/.test(file);

/** A made-up agent. `always.rule` loads at the start, and other rules for the files that their `for:` matches. */
const wren = {
  id: 'wren',
  name: 'Wren',
  landmarks: ['.wren'],
  isInstruction: isRule,
  stores: ({ project, dirs }) =>
    dirs.map(base => {
      const dir = path.join(base, '.wren');
      return {
        kind: 'wren',
        dir,
        globBase: base,
        scope: 'project',
        label: 'Wren rules',
        loadedBy: 'agent',
        loading: 'Wren loads a rule for the files that it names.',
        needsConfirming: leavesAgentFolder(project, dir, '.wren'),
        notes: markdownFiles(dir, isRule).map(file => ({
          file,
          role: 'rule',
          scopeKey: 'for',
          ...(path.basename(file) === 'always.rule' ? { loadOrder: 0 } : { deferred: 'on-demand' }),
        })),
      };
    }),
};

const FACT = '- Write commit messages in the imperative mood, without a full stop.\n';
const scoped = glob => `---\nfor: ${glob}\n---\nPrefer named exports.\n`;

describe('an agent that is only listed', () => {
  before(() => AGENTS.push(wren));
  after(() => AGENTS.pop());

  it('has its rules checked and repaired, in its own syntax', async () => {
    const box = sandbox();
    box.commit('2026-10-01', {
      'api/old/cart.ts': 'export const cart = [];\n',
      'api/.wren/style.rule': scoped('old/*.ts'),
      '.wren/always.rule': '- The cart is in `api/old/cart.ts`.\n',
    });
    box.git(['mv', 'api/old', 'api/lib']);
    box.commit('2026-11-01');
    assert.deepEqual(await flagged(box, 'dead-rule'), ['style.rule:2 warning old/*.ts']);

    await dream(box.project());
    await acceptMechanical(box.project());
    assert.equal(box.read('api/.wren/style.rule'), scoped('lib/*.ts'));
    assert.equal(box.read('.wren/always.rule'), '- The cart is in `api/lib/cart.ts`.\n');
  });

  it('has a dead scope flagged once, as a rule and not as a path', async () => {
    const box = sandbox();
    box.commit('2026-10-01', { 'src/old/cart.ts': 'cart();\n', '.wren/style.rule': scoped('src/old/*.ts') });
    box.commit('2026-11-01', { 'src/old/cart.ts': null, 'src/lib/cart.ts': 'cart();\n' });
    assert.deepEqual([(await flagged(box, 'dead-rule')).length, await flagged(box, 'stale-path')], [1, []]);
  });

  it("has no instruction moved to another agent's rules", async () => {
    const advice = '- When editing `src/a.ts`, keep the exports sorted.\n';
    const box = sandbox({ 'src/a.ts': '', 'CLAUDE.md': advice, '.wren/always.rule': advice });
    assert.deepEqual(
      (await flagged(box, 'misplaced-rule')).map(each => each.split(':')[0]),
      ['CLAUDE.md'],
    );
  });

  it('is not held to the ways in which another agent misreads a scope', async () => {
    const box = sandbox({ 'src/a.ts': '', '.wren/style.rule': scoped('./src/*.ts') });
    assert.deepEqual(await flagged(box, 'dead-rule'), []);
  });

  it("has a start-up text of its own, which is no repeat of another agent's", async () => {
    const box = sandbox({ 'CLAUDE.md': FACT, '.wren/always.rule': FACT, '.wren/style.rule': scoped('"*.md"') });
    const loaded = reader => loadedAtStart(loadMemory(box.project()), reader).map(({ file }) => path.basename(file));
    assert.deepEqual([loaded(undefined), loaded('wren')], [['CLAUDE.md'], ['always.rule']]);
    assert.throws(() => loaded('constructor'), /No subagent named constructor/);
    assert.deepEqual(await flagged(box, 'duplicate'), []);
  });

  it('does not read a rule that links to another sort of file', () => {
    const box = sandbox({ '~/key': 'private', '.wren/always.rule': FACT });
    fs.symlinkSync(box.path('~/key'), box.path('.wren/key.rule'));
    const note = loadMemory(box.project()).stores[0].notes.find(({ file }) => file.endsWith('key.rule'));
    assert.deepEqual([note.text, note.writable], ['', false]);
  });
});
