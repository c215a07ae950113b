import assert from 'node:assert/strict';
import { applyChanges, choose, draftsOf, flagged, offers } from '../../support/check';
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
    await choose(box, 'unlink');
    assert.equal(box.read('memory/MEMORY.md'), '- See old, [new](here.md)\n');
  });

  it('keeps the brackets inside the words of a link that it takes out', async () => {
    const box = sandbox({
      'memory/MEMORY.md': '- [x] Sort before [reading `rows[0]`](gone.md), or the order varies.\n',
    });
    await choose(box, 'unlink');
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
      'memory/auth-flow.md': 'Tokens rotate.\n',
    });
    assert.deepEqual(
      drafts.map(({ kind, bulk }) => [kind, bulk]),
      [['mend-link', true]],
    );
    assert.equal(box.read('memory/MEMORY.md'), '- [Auth](auth-flow.md#login) — sessions\n');
  });

  it('removes a line that only points, and asks about one that says more', async () => {
    const { box } = await repaired({
      'memory/MEMORY.md': '- [Cache](cache.md) — keys are hashed\n- [Queue](queue.md)\n',
    });
    assert.equal(box.read('memory/MEMORY.md'), '- [Cache](cache.md) — keys are hashed\n');
    assert.deepEqual(await offers(box), ['drop-link? unlink archive leave']);
  });

  const FLOW = 'Tokens rotate.\n';
  for (const [name, files, expected] of [
    ['a note of another type', { 'memory/project-auth.md': FLOW }, ['mend-link']],
    ['a namesake in another folder', { 'memory/old/auth.md': FLOW }, ['mend-link? update leave']],
    ['a namesake in the project', { 'docs/auth.md': FLOW }, ['mend-link? update leave']],
    ['two namesakes in the project', { 'docs/auth.md': FLOW, '.claude/rules/auth.md': FLOW }, []],
  ]) {
    it(`makes no mechanical edit and no removal for ${name}`, async () => {
      assert.deepEqual(await offers(sandbox({ 'memory/MEMORY.md': '- [Auth](auth.md)\n', ...files })), expected);
    });
  }

  it('does not lead one line to the note of another', async () => {
    const box = sandbox({
      'memory/MEMORY.md': '- [Live](live/db.md)\n- [Test](test/db.md)\n',
      'memory/test/db.md': 'It is safe to drop.\n',
    });
    assert.deepEqual([await flagged(box, 'broken-link'), await offers(box)], [['MEMORY.md:1 warning live/db.md'], []]);
  });

  it('takes a bare name for that of any file in the project, hidden folders included', async () => {
    const box = sandbox({ 'memory/MEMORY.md': '- `retries.md` — how often\n', '.github/notes/retries.md': 'Twice.\n' });
    assert.deepEqual(await flagged(box, 'broken-link'), []);
  });

  it('leaves a link to a note that git ignores, which only its writer has', async () => {
    const box = sandbox();
    box.commit('2026-01-05', {
      '.gitignore': '*token*\n',
      '.claude/memory/MEMORY.md': '- [Token](token.md)\n- [Vans](vans.md)\n',
    });
    assert.deepEqual(await flagged(box, 'broken-link'), ['MEMORY.md:2 warning vans.md']);
  });

  it('asks once about many lost notes', async () => {
    const names = ['vans', 'tax', 'mail', 'cart', 'bank'];
    const lines = link => names.map(name => `- ${link(name)} — how ${name} works\n`).join('');
    const box = sandbox({ 'memory/MEMORY.md': lines(name => `[${name}](${name}.md)`) });
    assert.deepEqual(await offers(box), ['drop-link? unlink archive leave']);
    await choose(box, 'unlink');
    assert.equal(
      box.read('memory/MEMORY.md'),
      lines(name => name),
    );
  });

  it('follows an import through a rename', async () => {
    const box = sandbox();
    box.commit('2026-01-05', { 'CLAUDE.md': '@docs/style.md\n', 'docs/style.md': FLOW });
    box.commit('2026-02-01', { 'docs/style.md': null, 'guides/writing.md': FLOW });
    const [draft, ...others] = await draftsOf(box);
    assert.deepEqual([draft.kind, others], ['mend-link', []]);
    applyChanges(box, draft.changes);
    assert.equal(box.read('CLAUDE.md'), '@guides/writing.md\n');
  });
});
