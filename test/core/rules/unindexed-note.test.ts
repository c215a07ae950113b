import assert from 'node:assert/strict';
import { applyChanges, draftsOf, flagged } from '../../support/check';
import { sandbox } from '../../support/sandbox';

describe('unindexed-note', () => {
  const files = {
    'memory/MEMORY.md': '- [One](one.md)\n- More in `two.md`\n',
    'memory/one.md': 'Goes on in [[third]].\n',
    'memory/two.md': 'Second.\n',
    'memory/three.md': '---\nname: third\n---\nThird.\n',
    'memory/lone wolf.md': '---\nname: island-rates\ndescription: Islands cost extra\n---\nBy ferry.\n',
  };

  it('reports only what no chain of pointers reaches', async () => {
    assert.deepEqual(await flagged(sandbox(files), 'unindexed-note'), ['lone wolf.md:1 info lone wolf.md']);
  });

  it('proposes an index line', async () => {
    const box = sandbox(files);
    applyChanges(box, (await draftsOf(box, 'list-notes'))[0].changes);
    assert.equal(
      box.read('memory/MEMORY.md'),
      `${files['memory/MEMORY.md']}- [Island rates](lone%20wolf.md) — Islands cost extra\n`,
    );
    assert.deepEqual(await flagged(box, 'unindexed-note'), []);
  });

  for (const [what, top, expected] of [
    ['a title', '# Memory\n\n', '# Memory\n- [Vans](vans.md)\n\n'],
    ['no title', '', '- [Vans](vans.md)\n'],
    ['a list of its own', '# Memory\n\n* First.\n\n', '# Memory\n\n* [Vans](vans.md)\n* First.\n\n'],
  ]) {
    it(`lists a note above the sections of a full index with ${what}, and in none of them`, async () => {
      const sections = `## Feedback\n- Be brief.\n\n## Parts\n${'***\n'.repeat(200)}`;
      const box = sandbox({ 'memory/MEMORY.md': top + sections, 'memory/vans.md': 'They leave at noon.\n' });
      applyChanges(box, (await draftsOf(box, 'list-notes'))[0].changes);
      assert.equal(box.read('memory/MEMORY.md'), expected + sections);
    });
  }

  const typed = type => `---\nmetadata:\n  type: ${type}\n---\nSome words.\n`;
  async function listed(index) {
    const box = sandbox({
      'memory/MEMORY.md': index,
      'memory/ferries.md': typed('reference'),
      'memory/tone.md': typed('feedback'),
    });
    applyChanges(box, (await draftsOf(box, 'list-notes'))[0].changes);
    return box.read('memory/MEMORY.md');
  }

  it('puts a line in the section for its type of note', async () => {
    assert.equal(
      await listed('## Feedback\n* Be brief.\n\n## References\n- The wiki.\n\n## Other\n- Odds.\n'),
      '## Feedback\n* Be brief.\n* [Tone](tone.md)\n\n## References\n- The wiki.\n- [Ferries](ferries.md)\n\n## Other\n- Odds.\n',
    );
  });

  it('asks no index of an added folder', async () => {
    const box = sandbox({ '~/notes/a.md': 'Some words.\n' });
    assert.deepEqual(await flagged(box, 'unindexed-note', { memoryFolders: [box.path('~/notes')] }), []);
  });
});
