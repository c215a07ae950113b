import assert from 'node:assert/strict';
import { projectSlug } from '../../../src/agents/claude/project-folders';
import { dream } from '../../../src/dream/dream';
import { listProjects } from '../../../src/app/stores';
import { accept } from '../../../src/review/accept';
import { undo } from '../../../src/review/undo';
import { flagged } from '../../support/check';
import { sandbox } from '../../support/sandbox';

const RULE = 'stranded-store';
const CART = 'Totals are rounded in `src/cart/total.ts`, and taxed in `src/cart/tax.ts`.\n';

function afterRename(files = {}, cart = CART) {
  const box = sandbox({ 'src/cart/total.ts': '', 'src/cart/tax.ts': '', ...files });
  const old = `~/.claude/projects/${projectSlug(box.path('~/old.shop'))}/memory`;
  const index = '# Old\n\n- Tabs, not spaces.\n- [Cart](cart.md) — rounding\n- Invoices are per tenant.\n';
  return Object.assign(box.write({ [`${old}/MEMORY.md`]: index, [`${old}/cart.md`]: cart }), { old });
}

describe(RULE, () => {
  it('merges without overwriting, and is then quiet until that is undone', async () => {
    const box = afterRename({
      'memory/MEMORY.md': '- Tabs, not spaces.\n- [Carts](cart.md)\n',
      'memory/cart.md': 'Mine.\n',
    });
    assert.equal((await flagged(box, RULE)).length, 1);
    const [{ id, bulk }] = (await dream(box.project())).proposals;
    assert.equal(bulk, false);
    await accept(box.project(), [id]);
    assert.equal(
      box.read('memory/MEMORY.md'),
      '- Tabs, not spaces.\n- [Carts](cart.md)\n- [Cart](cart-2.md) — rounding\n- Invoices are per tenant.\n',
    );
    assert.deepEqual(['memory/cart.md', 'memory/cart-2.md', `${box.old}/cart.md`].map(box.read), [
      'Mine.\n',
      CART,
      CART,
    ]);
    assert.deepEqual(await flagged(box, RULE), []);
    await undo(box.project());
    assert.equal((await flagged(box, RULE)).length, 1);
  });

  it('is found by a project that has no memory yet', async () => {
    const box = afterRename();
    await accept(box.project(), [(await dream(box.project())).proposals[0].id]);
    assert.equal(box.read('memory/MEMORY.md'), box.read(`${box.old}/MEMORY.md`));
  });

  it('stays quiet while the old folder exists, and for notes about other code', async () => {
    assert.deepEqual(await flagged(afterRename({ '~/old.shop/a.txt': '' }), RULE), []);
    const other = 'See `package.json`, `src/cart/total.ts`, `api/users.go` and `api/teams.go`.\n';
    assert.deepEqual(await flagged(afterRename({ 'package.json': '{}' }, other), RULE), []);
  });

  it('is listed among the projects with its budget', () => {
    const box = afterRename().write({ 'memory/MEMORY.md': '- One.\n' }, '2020-01-01');
    assert.deepEqual(
      listProjects(box.project()).projects.map(({ folder, gone, current, index }) => [
        folder,
        gone,
        current,
        index.lines,
      ]),
      [
        [undefined, true, false, 5],
        [box.dir, false, true, 1],
      ],
    );
  });
});
