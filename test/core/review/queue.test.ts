import assert from 'node:assert/strict';
import fs from 'node:fs';
import { accept } from '../../../src/review/accept';
import { countWaiting, listProposals } from '../../../src/review/proposals';
import { markInvalid, reject } from '../../../src/review/reject';
import { undo } from '../../../src/review/undo';
import { figuresOf, listDecisions } from '../../../src/state/decisions';
import { create, draft, insert, located, offer, propose, remove, replace } from '../../support/review';
import { sandbox } from '../../support/sandbox';

const INDEX = 'memory/MEMORY.md';
const abc = () => sandbox({ [INDEX]: '- a\n- b\n- c\n' });
const statuses = (box, drafts, mode = 'add') => offer(box, drafts, mode).outcomes.map(({ status }) => status);
const titles = box => listProposals(box.project()).map(({ title }) => title);
const named = (box, title, changes, fields = {}) => draft(box, changes, { title, ...fields });

describe('the queue', () => {
  const pairs = {
    'edits to one line': [replace(INDEX, 1, ['x'], 2), replace(INDEX, 2, ['y']), 'waiting'],
    'edits to neighbours': [replace(INDEX, 1, ['x']), replace(INDEX, 2, ['y']), 'open'],
    'insertions at one place': [insert(INDEX, 1, ['x']), insert(INDEX, 1, ['y']), 'open'],
    'an insertion inside an edit': [replace(INDEX, 1, [], 2), insert(INDEX, 1, ['y']), 'waiting'],
    'an insertion after an edit': [replace(INDEX, 1, [], 2), insert(INDEX, 2, ['y']), 'open'],
    'an insertion into a note that is removed': [remove(INDEX), insert(INDEX, 3, ['y']), 'waiting'],
    'two notes of one name': [create('memory/a.md', ['x']), create('memory/a.md', ['y']), 'waiting'],
  };
  for (const [name, [first, second, status]] of Object.entries(pairs)) {
    it(`leaves the second of ${name} ${status}`, () => {
      const box = abc();
      assert.deepEqual(statuses(box, [draft(box, [first]), draft(box, [second])]), ['open', status]);
    });
  }

  it('holds back an edit to a line that another proposal relies on', () => {
    const box = abc();
    const reliesOn = located(box, [{ file: INDEX, line: 3, endLine: 3 }]);
    const drafts = [draft(box, [replace(INDEX, 1, [])], { reliesOn }), draft(box, [replace(INDEX, 3, [])])];
    assert.deepEqual(statuses(box, drafts), ['open', 'waiting']);
  });

  it('lists by harm, with diffs', () => {
    const box = abc();
    offer(box, [
      named(box, 'tidy', [replace(INDEX, 1, [])]),
      named(box, 'bad', [create('memory/n.md', ['n'])], { harm: 'unsafe' }),
    ]);
    const [bad, tidy] = listProposals(box.project());
    assert.deepEqual([bad.title, bad.files[0].change], ['bad', 'created']);
    assert.match(tidy.files[0].diff, /^--- .*MEMORY.md\n\+\+\+ .*MEMORY.md\n@@ -1,3 \+1,2 @@\n-- a\n - b\n - c\n$/);
  });

  it('replaces tidy proposals in a new dream and keeps reflected ones', () => {
    const box = abc();
    offer(box, [
      named(box, 'old', [replace(INDEX, 1, [])]),
      named(box, 'learnt', [insert(INDEX, 3, ['- d'])], { phase: 'reflect' }),
    ]);
    offer(box, [named(box, 'new', [replace(INDEX, 2, [])])], 'replace');
    assert.deepEqual(titles(box), ['new', 'learnt']);
  });

  it('opens a quick fix over a proposal that overlaps it', () => {
    const box = abc();
    offer(box, [named(box, 'wide', [replace(INDEX, 1, [], 3)])]);
    offer(box, [named(box, 'quick', [replace(INDEX, 2, ['- B'])])], 'ask');
    assert.deepEqual([titles(box), countWaiting(box.project())], [['quick'], 1]);
  });

  it('lets a reflected proposal join once the one that it waited for is rejected', async () => {
    const box = abc();
    const [first] = propose(box, [replace(INDEX, 1, [])]);
    offer(box, [named(box, 'learnt', [replace(INDEX, 1, ['- A'])], { phase: 'reflect' })]);
    await reject(box.project(), [first]);
    assert.deepEqual(titles(box), ['learnt']);
  });

  it('keeps a proposal rejected when it moves or is reworded, until its line changes', async () => {
    const box = abc();
    const fix = (line, text) => [draft(box, [replace(INDEX, line, [text])], { findings: ['key'] })];
    await reject(box.project(), [offer(box, fix(2, '- B')).proposals[0].id]);
    box.write({ [INDEX]: '- new\n- a\n- b\n' });
    assert.deepEqual([...statuses(box, fix(3, '- B')), ...statuses(box, fix(3, '- Bee'))], ['rejected', 'rejected']);
    box.write({ [INDEX]: '- new\n- a\n- b, too\n' });
    assert.deepEqual(statuses(box, fix(3, '- B')), ['open']);
  });

  it('tells edits to twins apart', () => {
    const box = sandbox({ [INDEX]: '- a\n- a\n- a\n' });
    assert.equal(new Set(propose(box, [replace(INDEX, 2, [])], [replace(INDEX, 3, [])])).size, 2);
  });

  it('takes only drafts for files that may be written', () => {
    const box = abc().write({ 'README.md': 'a\n', 'CLAUDE.md': '@README.md\n' });
    const status = (file, kind = 'test') => statuses(box, [draft(box, [insert(file, 0, ['x'])], { kind })])[0];
    const allowed = ['.claude/rules/new.md', '.claude/skills/deploy/SKILL.md', 'CLAUDE.md', 'memory/a.md'];
    const refused = ['README.md', 'src/a.ts', 'memory/run.sh', '.claude/settings.json'];
    assert.deepEqual(
      [...allowed, ...refused].filter(file => status(file) === 'refused'),
      refused,
    );
    assert.deepEqual([status('.claude/settings.json', 'hook'), status('package.json', 'hook')], ['open', 'refused']);

    fs.mkdirSync(box.path('.claude'));
    fs.symlinkSync('../README.md', box.path('.claude/settings.local.json'));
    assert.equal(status('.claude/settings.local.json', 'hook'), 'refused');
  });

  it('keeps running figures, and the text of what was decided', async () => {
    const box = abc();
    const project = box.project();
    const ids = propose(box, ...['w', 'x', 'y', 'z', 'undone'].map(text => [insert(INDEX, 3, [text])]));
    await accept(project, [ids[0], ids[1], ids[4]]);
    await undo(project, ids[4]);
    await reject(project, [ids[2]]);
    await reject(project, [ids[3]], { duplicate: true });
    await markInvalid(project, ids[1], 'It was never true.');
    await undo(project, ids[1]);

    assert.deepEqual(figuresOf(listDecisions(project)), { accepted: 1, rejected: 1, duplicate: 1, invalid: 1 });
    assert.deepEqual(
      listDecisions(project).map(({ text }) => text),
      ['w', 'x', 'y', 'z'],
    );
    assert.deepEqual(
      listProposals(project).map(({ id }) => id),
      [ids[4]],
    );
  });
});
