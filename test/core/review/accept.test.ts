import assert from 'node:assert/strict';
import fs from 'node:fs';
import { ANSWER } from '../../../src/edits/draft';
import { loadMemory } from '../../../src/agents/load';
import { accept, acceptMechanical, applyDraft } from '../../../src/app/decide';
import { listProposals, previewProposal } from '../../../src/review/proposals';
import { undo } from '../../../src/review/undo';
import { create, draft, insert, located, offer, propose, remove, replace } from '../../support/review';
import { sandbox } from '../../support/sandbox';

const INDEX = 'memory/MEMORY.md';
const abc = () => sandbox({ [INDEX]: '- a\n- b\n- c\n' });
const whyNot = async (box, id, surroundings = {}) => (await accept(box.project(surroundings), [id])).failed[0]?.why;

describe('accepting', () => {
  describe('keeps the form of a file', () => {
    const cases = {
      CRLF: ['a\r\nb\r\n', 'A\r\nb\r\nnew\r\n'],
      'mixed line ends': ['a\r\nb\n', 'A\r\nb\nnew\n'],
      'a byte-order mark': ['\uFEFFa\nb\n', '\uFEFFA\nb\nnew\n'],
      'no last newline': ['a\nb', 'A\nb\nnew'],
    };
    for (const [name, [before, after]] of Object.entries(cases)) {
      it(name, async () => {
        const box = sandbox({ [INDEX]: before });
        await accept(box.project(), propose(box, [replace(INDEX, 1, ['A']), insert(INDEX, 2, ['new'])]));
        assert.equal(box.read(INDEX), after);
      });
    }

    it('its mode, its age and the symlink that leads to it', async () => {
      const box = sandbox().write({ 'AGENTS.md': '- a\n' }, '2026-03-04');
      fs.chmodSync(box.path('AGENTS.md'), 0o660);
      fs.symlinkSync('AGENTS.md', box.path('CLAUDE.md'));
      await accept(box.project(), propose(box, [replace('CLAUDE.md', 1, ['- b'])]));
      const { mode, mtime } = fs.statSync(box.path('AGENTS.md'));
      assert.deepEqual([box.read('AGENTS.md'), mode & 0o777, mtime], ['- b\n', 0o660, new Date('2026-03-04')]);
      assert.equal(fs.readlinkSync(box.path('CLAUDE.md')), 'AGENTS.md');
    });

    it('its age, when its lines move to a new note', async () => {
      const box = sandbox().write({ [INDEX]: '- a\n- b\n' }, '2026-03-04');
      await accept(box.project(), propose(box, [replace(INDEX, 1, []), create('memory/a.md', ['# A', '- a'])]));
      assert.deepEqual(fs.statSync(box.path('memory/a.md')).mtime, new Date('2026-03-04'));
    });

    it('but not its age when the edit verifies it again', async () => {
      const box = sandbox().write({ [INDEX]: '- a\n' }, '2026-03-04');
      offer(box, [draft(box, [replace(INDEX, 1, ['- b'])], { reverifies: true })]);
      await acceptMechanical(box.project());
      assert.deepEqual(fs.statSync(box.path(INDEX)).mtime, box.project().surroundings.now());
    });
  });

  describe('after the agent has written', () => {
    it('applies around its lines', async () => {
      const box = abc();
      const ids = propose(box, [replace(INDEX, 2, ['- B'])], [insert(INDEX, 3, ['- d'])]);
      box.write({ [INDEX]: '- first\r\n- a\r\n- b\r\n- c changed\r\n' });
      await accept(box.project(), ids);
      assert.equal(box.read(INDEX), '- first\r\n- a\r\n- B\r\n- c changed\r\n- d\r\n');
    });

    const outdating = {
      'its line changed': [[replace(INDEX, 2, [])], '- a\n- b!\n- c\n'],
      'a line came among its lines': [[replace(INDEX, 1, [], 2)], '- a\n- new\n- b\n- c\n'],
      'its line got a twin beside it': [[replace(INDEX, 2, [])], '- a\n- b\n- b\n- c\n'],
      'both neighbours of an insertion went': [[insert(INDEX, 1, ['- x'])], '- other\n- c\n'],
      'the note to remove grew': [[remove(INDEX)], '- a\n- b\n- c\n- d\n'],
    };
    for (const [name, [changes, text]] of Object.entries(outdating)) {
      it(`is outdated when ${name}`, async () => {
        const box = abc();
        const [id] = propose(box, changes);
        box.write({ [INDEX]: text });
        assert.match(listProposals(box.project())[0].outdated, /^MEMORY.md has changed/);
        assert.match(await whyNot(box, id), /outdated/);
        assert.equal(box.read(INDEX), text);
      });
    }

    it('is good again once a note that was caught half written is whole', async () => {
      const box = abc();
      const [id] = propose(box, [replace(INDEX, 2, [])]);
      assert.match(await whyNot(box.write({ [INDEX]: '' }), id), /outdated/);
      assert.equal(await whyNot(box.write({ [INDEX]: '- a\n- b\n- c\n- d\n' }), id), undefined);
    });

    it('is outdated when the copy that was to stay has gone', async () => {
      const box = abc().write({ 'memory/note.md': '- b\n' });
      const reliesOn = located(box, [{ file: 'memory/note.md', line: 1, endLine: 1 }]);
      const [{ id }] = offer(box, [draft(box, [replace(INDEX, 2, [])], { reliesOn })]).proposals;
      box.write({ 'memory/note.md': null });
      assert.match(await whyNot(box, id), /note.md that it relies on/);
    });

    it('writes none of its files when one is outdated, and the other proposals all the same', async () => {
      const box = abc();
      const ids = propose(box, [replace(INDEX, 1, []), create('memory/a.md', ['a'])], [replace(INDEX, 3, [])]);
      box.write({ 'memory/a.md': 'theirs\n' });
      const { done, failed } = await accept(box.project(), ids);
      assert.deepEqual([done[0].id, failed[0].id], [ids[1], ids[0]]);
      assert.deepEqual([box.read(INDEX), box.read('memory/a.md')], ['- a\n- b\n', 'theirs\n']);
    });
  });

  describe('refuses', () => {
    it('a note with unsaved text', async () => {
      const box = abc();
      const [id] = propose(box, [replace(INDEX, 1, [])]);
      const unsaved = new Map([[box.path(INDEX), '- a\n- b\n- c\n- typing']]);
      assert.match(await whyNot(box, id, { unsaved }), /unsaved changes/);
      assert.equal(await whyNot(box, id), undefined);
    });

    it('a note that is no longer UTF-8', async () => {
      const box = abc();
      const [id] = propose(box, [replace(INDEX, 1, [])]);
      box.write({ [INDEX]: Buffer.from('- a\n- b\n- caf\xe9\n', 'latin1') });
      assert.match(await whyNot(box, id), /not UTF-8/);
    });

    it('a note that has become a link to a file outside memory', async () => {
      const box = abc().write({ 'README.md': '- a\n- b\n- c\n' });
      const [id] = propose(box, [replace(INDEX, 1, [])]);
      box.write({ [INDEX]: null });
      fs.symlinkSync(box.path('README.md'), box.path(INDEX));
      assert.match(await whyNot(box, id), /not memory that Nightjar may write/);
    });

    it('a new note whose name is a dangling link', async () => {
      const box = abc();
      const [id] = propose(box, [create('memory/a.md', ['a'])]);
      fs.symlinkSync(box.path('planted.md'), box.path('memory/a.md'));
      assert.match(await whyNot(box, id), /cannot be read/);
      assert.equal(box.exists('planted.md'), false);
    });
  });

  describe('a question', () => {
    function asked() {
      const box = abc();
      const choices = [
        { id: 'drop', label: 'Drop it', changes: located(box, [replace(INDEX, 2, [])]) },
        { id: 'keep', label: 'Keep it', changes: [] },
      ];
      const typed = {
        prompt: 'When?',
        format: 'date',
        changes: located(box, [replace(INDEX, 2, [`- b on ${ANSWER}`])]),
      };
      const question = draft(box, [], { choices, typed });
      return { box, question, id: offer(box, [question]).proposals[0].id };
    }

    it('needs an answer that fits', async () => {
      const { box, id } = asked();
      assert.deepEqual((await acceptMechanical(box.project())).done, []);
      await assert.rejects(accept(box.project(), [id]), /one of the choices drop, keep, or a typed date/);
      await assert.rejects(accept(box.project(), [id], { text: '2026-02-30' }), /not a date/);
    });

    it('can be answered differently after an undo', async () => {
      const { box, id } = asked();
      assert.equal(previewProposal(box.project(), id)[0].after, '- a\n- b on <YYYY-MM-DD>\n- c\n');
      await accept(box.project(), [id], { text: ' 2026-02-03\n' });
      assert.equal(box.read(INDEX), '- a\n- b on 2026-02-03\n- c\n');
      await undo(box.project());
      await accept(box.project(), [id], { choice: 'drop' });
      assert.equal(box.read(INDEX), '- a\n- c\n');
    });

    it('is not asked again once the answer was to leave it', async () => {
      const { box, id, question } = asked();
      await accept(box.project(), [id], { choice: 'keep' });
      assert.equal(offer(box, [question]).outcomes[0].status, 'rejected');
    });
  });

  it("takes the person's wording, keeps the line ends, and leaves other proposals open", async () => {
    const box = sandbox({ [INDEX]: '- a\r\n- b\r\n- c\r\n' });
    const [first, second] = propose(box, [replace(INDEX, 1, ['- A'])], [replace(INDEX, 2, ['- B'])]);
    const [preview] = previewProposal(box.project(), first);
    fs.appendFileSync(box.path(INDEX), '- late\r\n');
    await accept(box.project(), [first], { edited: [{ ...preview, after: '- mine\n- b\n- c\n' }] });
    await accept(box.project(), [second]);
    assert.equal(box.read(INDEX), '- mine\r\n- B\r\n- c\r\n- late\r\n');
    await undo(box.project(), first);
    assert.equal(box.read(INDEX), '- a\r\n- B\r\n- c\r\n- late\r\n');
  });

  it('adds an edited first line to an index that the agent has started meanwhile', async () => {
    const box = sandbox();
    const [id] = propose(box, [insert(INDEX, 0, ['- proposed'])]);
    const [preview] = previewProposal(box.project(), id);
    box.write({ [INDEX]: '- theirs' });
    await accept(box.project(), [id], { edited: [{ ...preview, after: '- mine\n' }] });
    assert.match(box.read(INDEX), /^- theirs\n- mine\n?$/);
  });

  it('puts no edited note over one of its name that the agent has written meanwhile', async () => {
    const box = sandbox();
    const [id] = propose(box, [create('memory/tax.md', ['Proposed.'])]);
    const [preview] = previewProposal(box.project(), id);
    box.write({ 'memory/tax.md': 'Theirs.\n' });
    const { failed } = await accept(box.project(), [id], { edited: [{ ...preview, after: 'Mine.\n' }] });
    assert.deepEqual([failed.length, box.read('memory/tax.md')], [1, 'Theirs.\n']);
  });

  it('lets several proposals start one index, which goes with the last undo', async () => {
    const box = sandbox();
    const ids = propose(box, [insert(INDEX, 0, ['- a'])], [insert(INDEX, 0, ['- b'])]);
    for (const id of ids.toReversed()) await accept(box.project(), [id]);
    assert.equal(box.read(INDEX), '- a\n- b\n');
    for (const id of ids.toReversed()) await undo(box.project(), id);
    assert.equal(box.exists(INDEX), false);
  });

  it('applies a draft outright, against the note as it is now', async () => {
    const box = abc();
    const memory = loadMemory(box.project());
    box.write({ [INDEX]: '- new\n- a\n- b\n- c\n' });
    const { id } = await applyDraft(box.project(), draft(box, [replace(INDEX, 1, ['- A'])]), memory);
    assert.equal(box.read(INDEX), '- new\n- A\n- b\n- c\n');
    await undo(box.project(), id);
    assert.equal(box.read(INDEX), '- new\n- a\n- b\n- c\n');
  });
});
