import assert from 'node:assert/strict';
import fs from 'node:fs';
import fc from 'fast-check';
import { apply, obstacleTo, reserve, reversed } from '../../../src/edits/edit';
import { TakenLines } from '../../../src/edits/taken-lines';
import { follow, textOf, weaveOf } from '../../../src/edits/weave';
import { accept } from '../../../src/review/accept';
import { undo } from '../../../src/review/undo';
import { create, draft, insert, offer, remove, replace, tree } from '../../support/review';
import { sandbox } from '../../support/sandbox';

const INDEX = 'memory/MEMORY.md';

/** Few distinct lines, so that twins and identical neighbours are the rule. */
const line = fc.constantFrom('- a', '- a', '- b', '', '## 日本語', '\t- c ');
const file = fc
  .record({
    bom: fc.constantFrom('', '\uFEFF'),
    rows: fc.array(fc.tuple(line, fc.constantFrom('\n', '\n', '\r\n')), { minLength: 3, maxLength: 12 }),
    last: fc.constantFrom('', '- last'),
  })
  .map(({ bom, rows, last }) => ({
    text: bom + rows.flat().join('') + last,
    count: rows.length + Number(last !== ''),
  }));

const changeTo = count =>
  fc.oneof(
    fc
      .tuple(fc.integer({ min: 1, max: count }), fc.nat(2), fc.array(line, { maxLength: 2 }))
      .map(([first, more, lines]) => replace(INDEX, first, lines, Math.min(count, first + more))),
    fc.tuple(fc.nat(count), fc.array(line, { minLength: 1, maxLength: 2 })).map(args => insert(INDEX, ...args)),
  );
const scene = file.chain(({ text, count }) =>
  fc.record({ text: fc.constant(text), changes: fc.array(changeTo(count), { minLength: 2, maxLength: 8 }) }),
);
const shuffled = (gen, items) => gen(fc.shuffledSubarray, items, { minLength: items.length });
const rows = text => text.replace('\uFEFF', '').split(/\r?\n/);

/** The weave with the changes that fit beside each other. */
function woven(text, changes) {
  let weave = weaveOf(text);
  const claims = new TakenLines();
  const fitting = changes.flatMap(change => {
    const reserved = reserve(weave, change);
    weave = reserved.weave;
    return claims.tryTake({ edits: [reserved.edit], reliesOn: [] }) ? { change, edit: reserved.edit } : [];
  });
  return { weave, fitting };
}

function applyAll(weave, edits) {
  return edits.reduce((current, edit) => {
    assert.equal(obstacleTo(current, edit), undefined);
    return apply(current, edit);
  }, weave);
}

/** What the changes mean, worked out from line numbers alone. */
function expectedRows(text, changes) {
  const old = rows(text).slice(0, text.endsWith('\n') ? -1 : undefined);
  const insertedAfter = number => changes.filter(({ after }) => after === number).flatMap(({ lines }) => lines);
  const body = old.flatMap((row, index) => {
    const covering = changes.find(({ line, endLine }) => line <= index + 1 && index + 1 <= endLine);
    const own = !covering ? [row] : covering.line === index + 1 ? covering.lines : [];
    return [...own, ...insertedAfter(index + 1)];
  });
  return [...insertedAfter(0), ...body, ...(text.endsWith('\n') ? [''] : [])];
}

describe('proposals in any order', () => {
  it('give the same text for any subset, and undoing in any order restores every byte', () => {
    const property = fc.property(scene, fc.gen(), ({ text, changes }, gen) => {
      const { weave, fitting } = woven(text, changes);
      const subset = gen(fc.subarray, fitting);
      const edits = subset.map(({ edit }) => edit);
      const result = applyAll(weave, shuffled(gen, edits));

      assert.equal(textOf(result), textOf(applyAll(weave, edits)));
      const expected = expectedRows(
        text,
        subset.map(({ change }) => change),
      );
      assert.equal(rows(textOf(result)).join('\n'), expected.join('\n'));
      assert.equal(textOf(applyAll(result, reversed(shuffled(gen, edits)))), text);
    });
    fc.assert(property, { numRuns: 5000 });
  });

  it("keep another writer's lines, or are outdated", () => {
    const property = fc.property(scene, fc.nat(), ({ text, changes }, place) => {
      const { weave, fitting } = woven(text, changes);
      const parts = text.replace('\uFEFF', '').split(/(?<=\n)/);
      const outside = parts.toSpliced(place % parts.length, 0, '- theirs\n').join('');
      let current = follow(weave, outside);
      assert.equal(textOf(current), outside);
      for (const { edit } of fitting) if (!obstacleTo(current, edit)) current = apply(current, edit);
      assert.equal(rows(textOf(current)).filter(row => row === '- theirs').length, 1);
    });
    fc.assert(property, { numRuns: 2000 });
  });

  it('give the same files on disk, and undoing restores bytes, modes, times and folders', async () => {
    const property = fc.asyncProperty(scene, fc.gen(), async ({ text, changes }, gen) => {
      const box = sandbox().write({ [INDEX]: text, 'memory/old.md': text }, '2026-01-02');
      fs.chmodSync(box.path('memory/old.md'), 0o600);
      const memory = options => tree(box.path('memory'), options);
      const original = memory({ times: true });
      const lists = [...changes.map(change => [change]), [remove('memory/old.md'), create('memory/new/a.md', ['x'])]];
      const drafts = lists.map(list => draft(box, list, { phase: 'reflect' }));
      const ids = gen(fc.subarray, offer(box, drafts).proposals, { minLength: 1 }).map(({ id }) => id);

      await accept(box.project(), ids);
      const together = memory();
      await undo(box.project());
      assert.deepEqual(memory({ times: true }), original);

      for (const id of shuffled(gen, ids)) assert.deepEqual((await accept(box.project(), [id])).failed, []);
      assert.deepEqual(memory(), together);
      for (const id of shuffled(gen, ids)) assert.deepEqual((await undo(box.project(), id)).failed, []);
      assert.deepEqual(memory({ times: true }), original);
    });
    await fc.assert(property, { numRuns: 20 });
  });
});
