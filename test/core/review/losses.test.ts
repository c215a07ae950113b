import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { loadMemory } from '../../../src/agents/load';
import { accept } from '../../../src/review/accept';
import { listHistory, markLooked, sinceLastLook } from '../../../src/review/history';
import { vanishedNotes } from '../../../src/review/losses/vanished';
import { restoreVersion } from '../../../src/review/restore';
import { undo } from '../../../src/review/undo';
import { listArchive } from '../../../src/state/archive';
import { recordOutsideChanges } from '../../../src/state/seen';
import { look, loseVersion, propose, remove, tree } from '../../support/review';
import { sandbox } from '../../support/sandbox';

const INDEX = 'memory/MEMORY.md';
const numbers = (count, from = 0) => Array.from({ length: count }, (_, at) => from + at);
const notes = (dir, count, from = 0) =>
  Object.fromEntries(numbers(count, from).map(n => [`${dir}/n${n}.md`, `Fact ${n} of ${dir}.\n`]));
const gone = files => Object.fromEntries(Object.keys(files).map(name => [name, null]));
const shelves = (count, from = 0) =>
  numbers(count, from)
    .map(n => `- Shelf ${n} holds part ${n * 7919}.\n`)
    .join('');
const LONG = `# Shop\n\n${shelves(40)}`;

function watched(files) {
  const box = sandbox().write(files, '2026-03-04');
  look(box);
  return box;
}

function committed(files) {
  const box = sandbox();
  box.commit('2026-01-01', { 'CLAUDE.md': '# Shop\n' });
  box.git(['branch', 'old']);
  box.commit('2026-02-01', files);
  look(box);
  return box;
}

async function alarm(box, overrides = {}) {
  look(box);
  return (await vanishedNotes(box.project(overrides)))?.summary;
}

async function rescue(box, options = {}) {
  const { folder, change } = await vanishedNotes(box.project());
  return restoreVersion(box.project(), folder, change, options);
}

describe('vanished notes', () => {
  for (const store of ['memory', 'packages/api/.claude/agent-memory/tester']) {
    it(`come back with every byte after ${store} was wiped`, async () => {
      const box = watched({
        [`${store}/MEMORY.md`]: '\uFEFF- [A](a.md)\r\n- b\n',
        [`${store}/a.md`]: 'No last newline',
        [`${store}/empty.md`]: '',
        [`${store}/latin.md`]: Buffer.from('caf\xe9\n', 'latin1'),
        [`${store}/deep/日本 語.md`]: '深い\n',
      });
      const original = tree(box.path(store), { times: true });
      assert.equal(await alarm(box.write({ [store]: null })), '5 notes vanished at once');
      await rescue(box);
      assert.deepEqual(tree(box.path(store), { times: true }), original);
      assert.equal(await alarm(box), undefined);
    });
  }

  it('come back alone, also after the person has looked', async () => {
    const lost = { ...notes('memory', 4), ...notes('.claude/rules', 1) };
    const box = watched({ ...lost, [INDEX]: '- a\n', 'CLAUDE.md': '- Old.\n', '~/.claude/CLAUDE.md': '- Mine.\n' });
    const work = { [INDEX]: '- b\n', 'CLAUDE.md': '- New.\n', '~/.claude/CLAUDE.md': '- Later.\n', 'memory/x.md': 'x' };
    look(box.write({ ...gone(lost), ...work }));
    const { folder, change } = await vanishedNotes(box.project());
    markLooked(box.project(), sinceLastLook(box.project()).through);
    assert.equal(await alarm(box.write({ 'memory/n0.md': 'Written anew.\n' })), undefined);

    await restoreVersion(box.project(), folder, change);
    const expected = { ...lost, ...work, 'memory/n0.md': 'Written anew.\n' };
    assert.deepEqual(Object.keys(expected).map(box.read), Object.values(expected));
    await assert.rejects(restoreVersion(box.project(), folder, change), /Nothing of that loss is missing/);
  });

  it('are one loss when they go in steps, without what was tidied away long before', async () => {
    const box = watched(notes('memory', 20));
    look(box.write(gone(notes('memory', 1, 19))), '2026-11-01T12:00Z');
    assert.equal(await alarm(box.write(gone(notes('memory', 3)))), undefined);
    look(box.write(gone(notes('memory', 10, 3))));
    assert.equal(await alarm(box.write(gone(notes('memory', 3, 13)))), '16 notes vanished at once');
    assert.deepEqual((await rescue(box)).files.sort(), Object.keys(notes('memory', 16)).map(box.path).sort());
  });

  it('count when they go one a day, and are dated by the local day', async () => {
    const box = watched(notes('memory', 6));
    for (const n of numbers(5)) look(box.write(gone(notes('memory', 1, n))), `2026-12-0${n + 2}T20:00Z`);
    try {
      process.env.TZ = 'Asia/Tokyo';
      assert.equal((await vanishedNotes(box.project())).message, '5 notes vanished (since 2026-12-03).');
    } finally {
      process.env.TZ = 'UTC';
    }
    assert.equal((await rescue(box)).files.length, 5);
  });

  it('are over once rescued, and a second loss brings back the later text', async () => {
    const box = watched(notes('memory', 12));
    look(box.write({ memory: null }));
    await rescue(box);
    await accept(
      box.project(),
      propose(
        box,
        Object.keys(notes('memory', 5)).map(name => remove(name)),
      ),
    );
    assert.equal(await alarm(box.write({ 'memory/n6.md': 'Later.\n' })), undefined);
    assert.equal(await alarm(box.write({ memory: null })), '7 notes vanished at once');
    await rescue(box);
    assert.deepEqual([box.exists('memory/n0.md'), box.read('memory/n6.md')], [false, 'Later.\n']);
  });

  it('stay a loss when the agent starts a new index', async () => {
    const box = watched({ [INDEX]: '- [A](n0.md)\n', ...notes('memory', 2) });
    look(box.write({ memory: null }));
    assert.equal(await alarm(box.write({ [INDEX]: '- Fresh.\n' })), '2 notes vanished at once');
  });

  it('include what the old index said itself, when a new one was started', async () => {
    const index = '# Memory\n- [A](n0.md)\n- Staging is blue.\n';
    const box = watched({ [INDEX]: index, ...notes('memory', 1) });
    look(box.write({ memory: null }));
    look(box.write({ [INDEX]: shelves(3) }));
    await rescue(box);
    assert.deepEqual([box.read(INDEX), await alarm(box)], [index + shelves(3), undefined]);
  });

  it('include short notes that were emptied, once they are many', async () => {
    const all = notes('memory', 5);
    const box = watched(all);
    const emptied = { 'memory/n0.md': '', 'memory/n1.md': '\n', 'memory/n2.md': '[...]\n', 'memory/n3.md': null };
    assert.equal(await alarm(box.write(emptied)), undefined);
    assert.equal(await alarm(box.write({ 'memory/n4.md': '' })), '1 note and most of the text of 4 notes vanished');
    await rescue(box);
    assert.deepEqual(Object.keys(all).map(box.read), Object.values(all));
  });

  it('come back through a link to a folder, once that is there again', async () => {
    const box = sandbox({ ...notes('~/dots', 5), 'memory/../session.jsonl': '' });
    fs.symlinkSync(box.path('~/dots'), box.path('memory'));
    look(box);
    look(box.write({ '~/dots': null }));
    await assert.rejects(rescue(box), /memory is a link to a folder that is gone/);
    fs.mkdirSync(box.path('~/dots'));
    await rescue(box);
    assert.equal(box.read('~/dots/n4.md'), 'Fact 4 of ~/dots.\n');
  });

  it('include a lone index, if it held much', async () => {
    assert.equal(await alarm(watched({ [INDEX]: shelves(3) }).write({ memory: null })), undefined);
    assert.equal(await alarm(watched({ [INDEX]: LONG }).write({ memory: null })), '1 note vanished');
  });

  it('are not those that were moved or merged, in either order', async () => {
    const old = notes('memory/old', 6);
    const moved = watched(old);
    fs.renameSync(moved.path('memory/old'), moved.path('memory/new'));
    assert.equal(await alarm(moved), undefined);

    const steps = [gone(old), { 'memory/all.md': Object.values(old).join('') }];
    for (const order of [steps, steps.toReversed()]) {
      const box = watched(old);
      for (const step of order) look(box.write(step));
      assert.equal(await alarm(box), undefined);
    }
  });

  it('come back although the copy of one is missing', async () => {
    const box = watched(notes('memory', 5));
    look(box.write({ memory: null }));
    loseVersion(box, 'Fact 2 of memory.\n');
    const { files, unreadable } = await rescue(box);
    assert.deepEqual([files.length, unreadable], [4, [box.path('memory/n2.md')]]);
  });

  it('are named by a folder that a shell takes as it is', async () => {
    const box = watched(notes('.claude/rules/$(id)', 5));
    look(box.write({ '.claude/rules': null }));
    assert.equal((await vanishedNotes(box.project())).folder, box.path('.claude/rules'));
  });
});

describe('a note that lost most of its text', () => {
  for (const placeholder of [
    '[... remaining sections unchanged ...]',
    '<!-- 以下同じ -->',
    '- … usw.',
    '_(as before)_',
    'The rest of the file is unchanged.',
  ]) {
    it(`gets it back around what was written since, and loses ${placeholder}`, async () => {
      const box = watched({ 'CLAUDE.md': LONG });
      const cut = `# Shop\n\n${shelves(15)}- Prefer small commits.\n\n${placeholder}\n`;
      assert.equal(await alarm(box.write({ 'CLAUDE.md': cut })), 'Most of CLAUDE.md vanished');
      await rescue(box);
      assert.deepEqual([box.read('CLAUDE.md'), await alarm(box)], [`${LONG}- Prefer small commits.\n`, undefined]);
      assert.equal(listArchive(box.project())[0].text, placeholder);
      await undo(box.project());
      assert.equal(box.read('CLAUDE.md'), cut);
    });
  }

  const losses = {
    'to plain words': [['# Shop\n\nThe rest is as it was.\n'], `${LONG}The rest is as it was.\n`],
    'beside much new text': [[`# Shop\n\n${shelves(20, 100)}[Rest unchanged]\n`], LONG + shelves(20, 100)],
    'beside more new text than it had': [[`# Shop\n\n${shelves(50, 100)}[Rest unchanged]\n`], LONG + shelves(50, 100)],
    'in many small steps': [numbers(14).map(n => `# Shop\n\n${shelves(38 - 2 * n)}`), LONG],
    'with what came between two steps': [[`# Shop\n\n${shelves(25)}- New.\n`, '# Shop\n'], `${LONG}- New.\n`],
    'after a small edit': [[`# Shop\n\n${shelves(38)}`, '# Shop\n'], `# Shop\n\n${shelves(38)}`],
    twice: [['# Shop\n\n', `# Shop\n\n${shelves(20, 100)}`, '# Shop\n\n'], LONG + shelves(20, 100)],
    'to nothing': [[''], LONG],
    'in steps': [[30, 20, 12].map(count => `# Shop\n\n${shelves(count)}`), LONG],
    'and then its file': [['# Shop\n', null], LONG],
    'and then grew': [['# Shop\n\n', `# Shop\n\n${shelves(50, 100)}`], LONG + shelves(50, 100)],
  };
  for (const [how, [steps, expected]] of Object.entries(losses)) {
    it(`is a loss when it lost it ${how}`, async () => {
      const box = watched({ 'memory/a.md': LONG });
      for (const text of steps) look(box.write({ 'memory/a.md': text }));
      await rescue(box);
      assert.equal(box.read('memory/a.md'), expected);
    });
  }

  for (const placeholder of [
    '// ... existing content ...',
    '<existing content>',
    '**[unchanged]**',
    '- (all other entries are kept as-is)',
    '## Other sections: unchanged',
    'Rest of the notes remain unchanged from before.',
  ]) {
    it(`is a loss beside much new text and ${placeholder}`, async () => {
      const box = watched({ 'memory/a.md': LONG });
      look(box.write({ 'memory/a.md': `# Shop\n\n${shelves(20, 100)}${placeholder}\n` }));
      await rescue(box);
      assert.equal(box.read('memory/a.md'), LONG + shelves(20, 100));
    });
  }

  it('is a loss when it had one long paragraph', async () => {
    const text = `Shelves:\n${shelves(10).replaceAll('\n', ' ')}\n`;
    const box = watched({ 'memory/a.md': text });
    look(box.write({ 'memory/a.md': 'Shelves:\n[...]\n' }));
    await rescue(box);
    assert.equal(box.read('memory/a.md'), text);
  });

  it('comes back byte for byte if it is not UTF-8, and what replaced it is archived', async () => {
    const bytes = Buffer.from(`${LONG}caf\xe9\n`, 'latin1');
    const box = watched({ 'memory/a.md': bytes });
    look(box.write({ 'memory/a.md': '- New.\n' }));
    await rescue(box);
    assert.deepEqual([fs.readFileSync(box.path('memory/a.md')), listArchive(box.project())[0].text], [bytes, '- New.']);
  });

  it('is a loss when an index lost its own entries among the lines of deleted notes', async () => {
    const pointers = numbers(30).map(n => `- [Note ${n}](n${n}.md): what is known of it\n`);
    const index = pointers.join('') + shelves(10);
    const box = watched({ [INDEX]: index, ...notes('memory', 30) });
    look(box.write({ ...gone(notes('memory', 30)), [INDEX]: '- Fresh.\n' }));
    await rescue(box);
    assert.equal(box.read(INDEX), `${index}- Fresh.\n`);
  });

  it('keeps its new front matter and its line ends', async () => {
    const note = (day, body) => `---\nmodified: ${day}\n---\n${body}`.replaceAll('\n', '\r\n');
    const box = watched({ 'memory/a.md': note(1, shelves(5)) });
    look(box.write({ 'memory/a.md': note(2, `${shelves(1)}...\n`) }));
    await rescue(box);
    assert.equal(box.read('memory/a.md'), note(2, shelves(5)));
  });

  const edits = {
    trimmed: { 'CLAUDE.md': `# Shop\n\n${shelves(18)}` },
    rewritten: { 'CLAUDE.md': `# Shop\n\n${shelves(20, 100)}` },
    'rewritten, with a comment': { 'CLAUDE.md': `<!-- Keep it short -->\n${shelves(20, 100)}` },
    'split into rules': { 'CLAUDE.md': '# Shop\n', '.claude/rules/shelves.md': shelves(40) },
    'split into a page that it names': { 'CLAUDE.md': 'See docs/shelves.md.\n', 'docs/shelves.md': shelves(40) },
  };
  for (const [how, files] of Object.entries(edits)) {
    it(`is no loss when it was ${how}`, async () => {
      assert.equal(await alarm(watched({ 'CLAUDE.md': LONG }).write(files)), undefined);
    });
  }
});

describe('what git removed', () => {
  const TRACKED = { ...notes('.claude/rules', 6), 'CLAUDE.md': LONG };

  it('is no loss in a checkout, and a rescue beside it leaves the way back open', async () => {
    const box = committed(TRACKED);
    look(box.write(notes('memory', 5)));
    box.git(['checkout', '--quiet', 'old']);
    assert.equal(await alarm(box), undefined);
    assert.equal(await alarm(box.write({ memory: null })), '5 notes vanished at once');
    await rescue(box);
    assert.equal(box.git(['status', '--short']), '');
    assert.equal(await alarm(box.write({ 'CLAUDE.md': '# Shop\n- Mine.\n' })), undefined);
  });

  const ways = {
    'a commit': box => box.commit('2026-03-01', { '.claude': null, 'CLAUDE.md': '# Shop\n' }),
    'a sparse checkout': box => box.git(['sparse-checkout', 'set', 'src']),
    'a stash': box => {
      look(box.write(notes('.claude/rules/new', 5)));
      box.git(['stash', '--include-untracked']);
    },
    'a checkout after a commit that was not seen': box => {
      look(box.write(Object.fromEntries(Object.entries(TRACKED).map(([name, text]) => [name, `${text}Draft.\n`]))));
      box.commit('2026-03-01', TRACKED);
      box.git(['checkout', '--quiet', 'old']);
    },
    'a checkout of a branch that ignores them': box => {
      box.git(['checkout', '--quiet', 'old']);
      box.commit('2026-03-01', { '.gitignore': '.claude\n' });
    },
    'a checkout that is under way': box => box.write({ '.claude': null, '.git/index.lock': '' }),
    'a worktree that is removed': box => {
      box.git(['worktree', 'add', '--quiet', '--detach', box.path('~/spare')]);
      const spare = box.project({}, box.path('~/spare'));
      recordOutsideChanges(spare, loadMemory(spare));
      box.git(['worktree', 'remove', box.path('~/spare')]);
    },
  };
  for (const [how, act] of Object.entries(ways)) {
    it(`is no loss in ${how}`, async () => {
      const box = committed(TRACKED);
      act(box);
      assert.equal(await alarm(box), undefined);
    });
  }

  for (const leave of [
    ['submodule', 'deinit', '--all'],
    ['checkout', '--recurse-submodules', 'old'],
  ]) {
    it(`is no loss in a submodule after git ${leave.join(' ')}`, async () => {
      const shared = sandbox();
      shared.commit('2026-01-01', notes('rules', 6));
      const box = committed({});
      box.git(['-c', 'protocol.file.allow=always', 'submodule', 'add', shared.dir, '.claude']);
      box.commit('2026-03-01');
      look(box);
      box.git(leave);
      assert.deepEqual([box.exists('.claude/rules'), await alarm(box)], [false, undefined]);
    });
  }

  it('does not cover tracked notes that something else deleted or cut', async () => {
    const box = committed(TRACKED).write({ '.claude': null, 'CLAUDE.md': '# Shop\n\n[...]\n' });
    assert.equal(await alarm(box), '6 notes and most of CLAUDE.md vanished');
    assert.equal(await alarm(box, { env: { ...box.env, PATH: '' } }), undefined);
    await rescue(box);
    assert.equal(box.git(['status', '--short']), '');
  });

  it('does not cover a placeholder that was committed here, until a checkout brings it', async () => {
    const box = committed({ 'CLAUDE.md': LONG });
    box.git(['branch', 'whole']);
    box.commit('2026-03-01', { 'CLAUDE.md': '# Shop\n\n[... rest unchanged ...]\n' });
    box.commit('2026-03-02', { 'a.js': '' });
    assert.equal(await alarm(box), 'Most of CLAUDE.md vanished');
    box.git(['checkout', '--quiet', 'whole']);
    look(box);
    box.git(['checkout', '--quiet', 'main']);
    assert.equal(await alarm(box), undefined);
  });

  it('does not cover text that was never committed, or notes that have left git', async () => {
    const box = committed(notes('.claude/rules', 5));
    box.git(['rm', '--quiet', '-r', '--cached', '.claude']);
    box.commit('2026-03-01', { '.gitignore': '.claude\n' });
    look(box.write({ 'CLAUDE.md': LONG }));
    box.write({ '.claude': null, 'CLAUDE.md': '[...]\n' });
    assert.equal(await alarm(box), '5 notes and most of CLAUDE.md vanished');
  });
});

describe('a restore of several files', () => {
  function wiped() {
    const box = watched({ [INDEX]: '- [A](n0.md)\n', ...notes('memory', 1) });
    look(box.write({ memory: null }));
    return box;
  }

  it('is shown first, and is not made without a yes', async () => {
    const box = wiped();
    let shown;
    assert.equal(await rescue(box, { confirm: async preview => void (shown = preview) }), undefined);
    assert.deepEqual(
      shown.texts.map(({ file, after }) => [path.basename(file), after]),
      [
        ['MEMORY.md', '- [A](n0.md)\n'],
        ['n0.md', 'Fact 0 of memory.\n'],
      ],
    );
    assert.equal(box.exists('memory'), false);
  });

  it('leaves out the worktrees in its folder, and brings back none that was removed', async () => {
    const box = committed({ '.gitignore': 'trees\n' });
    look(box.write({ 'CLAUDE.md': '- Later.\n' }));
    const [{ id }] = listHistory(box.project());
    for (const name of ['trees/kept', 'trees/removed', '~/removed']) {
      box.git(['worktree', 'add', '--quiet', '--detach', box.path(name)]);

      const tree = box.project({}, box.path(name));
      recordOutsideChanges(tree, loadMemory(tree));
      if (name.endsWith('removed')) box.git(['worktree', 'remove', box.path(name)]);
    }
    look(box);
    await assert.rejects(restoreVersion(box.project(), box.path('~/removed')), /not memory that Nightjar may/);
    assert.deepEqual((await restoreVersion(box.project(), box.dir, id)).files, [box.path('CLAUDE.md')]);
  });

  it('is not made if it would now do something else', async () => {
    const box = wiped();
    const confirm = async () => Boolean(box.write({ [INDEX]: '- Meanwhile.\n' }));
    await assert.rejects(rescue(box, { confirm }), /changed meanwhile/);
    assert.deepEqual([box.read(INDEX), box.exists('memory/n0.md')], ['- Meanwhile.\n', false]);
  });
});
