import assert from 'node:assert/strict';
import { applyChanges, draftsOf, flagged } from '../../support/check';
import { sandbox } from '../../support/sandbox';

async function repaired(files) {
  const box = sandbox(files);
  const drafts = await draftsOf(box);
  applyChanges(
    box,
    drafts.flatMap(draft => draft.changes),
  );
  return { box, drafts };
}

describe('broken-link', () => {
  it('keeps a short referral that also leads somewhere else', async () => {
    const box = sandbox({ 'memory/MEMORY.md': '- See [old](gone.md), [new](here.md)\n', 'memory/here.md': 'Here.\n' });
    applyChanges(box, (await draftsOf(box, 'drop-link'))[0].changes);
    assert.equal(box.read('memory/MEMORY.md'), '- See old, [new](here.md)\n');
  });

  it('keeps the brackets inside the words of a link that it takes out', async () => {
    const box = sandbox({
      'memory/MEMORY.md': '- [x] Sort before [reading `rows[0]`](gone.md), or the order varies.\n',
    });
    applyChanges(box, (await draftsOf(box, 'drop-link'))[0].changes);
    assert.equal(box.read('memory/MEMORY.md'), '- [x] Sort before reading `rows[0]`, or the order varies.\n');
  });

  it('reports dead links, bare names and imports', async () => {
    const box = sandbox({
      'memory/MEMORY.md': '- [Cache](cache.md) — hot keys\n- `queue.md` — retries\n- For logging see logs.md\n',
      'CLAUDE.md': 'Read @docs/style.md first. Ask @dana about @acme/ui.\n',
    });
    assert.deepEqual(await flagged(box, 'broken-link'), [
      'MEMORY.md:1 warning cache.md',
      'MEMORY.md:2 warning queue.md',
      'MEMORY.md:3 warning logs.md',
      'CLAUDE.md:1 warning docs/style.md',
    ]);
  });

  it('leaves a pointer that says its note is still to come', async () => {
    const box = sandbox({
      'memory/MEMORY.md': [
        '- See `patterns.md` (create when needed)',
        '- [Queues](queues.md) — not yet written',
        '- See `local.md`, if it exists',
        '- [Accounts](accounts.md) — we create them when needed',
      ].join('\n'),
    });
    assert.deepEqual(await flagged(box, 'broken-link'), ['MEMORY.md:4 warning accounts.md']);
  });

  it('follows links as people write them', async () => {
    const box = sandbox({
      'memory/MEMORY.md': [
        '- [A](my%20note.md#top) [B](<my note.md>) [C](my note.md) [D](sub\\deep.md) [E](My-Case.md)',
        `- [F](${'café.md'.normalize('NFD')}) [G](https://example.com/x.md) [[not-yet]] ~~[H](gone.md)~~`,
        '- plan.md holds the roadmap; each package has a notes.md',
      ].join('\n'),
      'memory/my note.md': 'a',
      'memory/sub/deep.md': 'b',
      'memory/my-case.md': 'c',
      'memory/café.md': 'd',
      'docs/plan.md': '',
    });
    assert.deepEqual([await flagged(box, 'broken-link'), await flagged(box, 'unindexed-note')], [[], []]);
  });

  it('mends a link to a renamed note, and lists that note no second time', async () => {
    const { box, drafts } = await repaired({
      'memory/MEMORY.md': '- [Auth](auth_flow.md#login) — sessions\n',
      'memory/project-auth-flow.md': 'Tokens rotate.\n',
    });
    assert.deepEqual(
      drafts.map(({ kind, bulk }) => [kind, bulk]),
      [['mend-link', true]],
    );
    assert.equal(box.read('memory/MEMORY.md'), '- [Auth](project-auth-flow.md#login) — sessions\n');
  });

  it('keeps the words of a dead pointer and invents no note', async () => {
    const { box } = await repaired({
      'memory/MEMORY.md':
        '- [Cache](cache.md) — keys are hashed\n- [Queue](queue.md)\n- `jobs.md` — retried twice\n- Logs rotate nightly (see logs.md)\n',
    });
    assert.equal(box.read('memory/MEMORY.md'), '- Cache — keys are hashed\n- retried twice\n- Logs rotate nightly\n');
    assert.equal(box.exists('memory/cache.md'), false);
  });
});
