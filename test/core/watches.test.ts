import assert from 'node:assert/strict';
import fs from 'node:fs';
import { loadMemory } from '../../src/agents/load';
import { watchesFor } from '../../src/app/overview/watches';
import { sandbox } from '../support/sandbox';

const watchOn = (project, dir) => watchesFor(project, loadMemory(project)).find(watch => watch.dir === dir);

describe('what the editor watches', () => {
  it('is the same folder after a write, and another once it has been replaced', () => {
    const box = sandbox({ 'memory/MEMORY.md': '- One.\n' });
    const watch = () => watchOn(box.project(), box.path('memory'));
    const before = watch();
    box.write({ 'memory/two.md': 'Two.\n' });
    assert.equal(watch().identity, before.identity);
    fs.renameSync(box.path('memory'), box.path('~/old'));
    fs.cpSync(box.path('~/old'), box.path('memory'), { recursive: true });
    assert.notEqual(watch().identity, before.identity);
  });

  it("includes a worktree's own HEAD", () => {
    const box = sandbox();
    box.commit('2026-01-01', { 'a.txt': '' });
    box.git(['worktree', 'add', '--quiet', box.path('~/branch')]);
    assert.equal(watchOn(box.project({}, box.path('~/branch')), box.path('.git/worktrees/branch/logs'))?.glob, 'HEAD');
  });
});
