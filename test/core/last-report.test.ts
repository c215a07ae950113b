import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { checkProject } from '../../src/checks/check';
import { dismissForMe } from '../../src/checks/dismissals';
import { currentReport } from '../../src/checks/last-report';
import { toReport } from '../../src/checks/report';
import { readOverview } from '../../src/app/overview';
import { cacheFolder } from '../../src/repo/cache';
import { CART, CLIENT, COUPONS } from '../support/anchors';
import { NOW, sandbox } from '../support/sandbox';

const FACT = '- Prices are stored in cents and never as floating point numbers.\n';
const NOTE = [
  '- `cartTotal()` in `src/cart.ts` adds up; see `src/cart.ts:3`.\n',
  '- `applyCoupon()` takes a code, and `src/api.ts` sends it. `src/gen/types.ts` has its type.\n',
  '- Run `npm run lint` first. See [the prices](prices.md).\n',
  FACT,
].join('');

function shop() {
  const box = sandbox();
  fs.mkdirSync(box.env.NIGHTJAR_HOME);
  const manifest = JSON.stringify({ scripts: { lint: 'eslint' } });
  const code = { 'src/cart.ts': CART, 'src/coupons.ts': COUPONS, 'src/api.ts': CLIENT, 'package.json': manifest };
  box.commit('2026-01-01', code);
  const expiring = '---\nmetadata:\n  expires: 2026-12-01\n---\nThe sale is on.\n';
  box.write({ 'memory/MEMORY.md': NOTE, 'memory/sale.md': expiring }, '2026-02-10');
  box.commit('2026-03-01', { 'src/coupons.ts': '// gone\n', 'lib/api.ts': CLIENT, 'src/api.ts': null });
  return { box, surroundings: { now: () => new Date(NOW) } };
}

const write =
  files =>
  ({ box }) =>
    box.write(files);

/** Each changes the report of `shop()`, and through another of the things that a check reads. */
const STEPS = {
  'an edit of a note': write({ 'memory/MEMORY.md': `${NOTE}- We moved to Redis yesterday.\n` }),
  'an edit that keeps size and time': ({ box }) =>
    box.write({ 'memory/MEMORY.md': NOTE.replace('prices.md', 'prizes.md') }, '2026-02-10'),
  'a new note': write({ 'memory/prices.md': FACT }),
  'new instructions in an ignored folder': write({ '.gitignore': 'tmp/\n', 'tmp/CLAUDE.md': FACT }),
  'an edit of the code': write({ 'src/coupons.ts': COUPONS }),
  'an untracked file': write({ 'src/more.ts': COUPONS }),
  'an ignore rule outside the tree': write({ '.git/info/exclude': 'gen/\n' }),
  'an ignored file': write({ '.git/info/exclude': 'api.ts\n', 'src/api.ts': CLIENT }),
  'a commit': ({ box }) => box.commit('2026-04-01', { 'package.json': '{ "scripts": { "test": "mocha" } }' }),
  'a checkout': ({ box }) => box.git(['checkout', '-qf', box.git(['rev-list', '-2', 'HEAD']).split('\n').at(-1)]),
  'a rebase': ({ box }) => {
    box.git(['reset', '-q', '--hard']);
    box.git(['clean', '-qfdx']);
    box.git(['rebase', '-q', '--root', '--force-rebase'], '2026-05-01T12:00:00Z');
  },
  'another branch': ({ box }) => {
    const blob = box.git(['hash-object', '-w', 'src/cart.ts']);
    box.git(['update-index', '--add', '--cacheinfo', `100644,${blob},src/gen/types.ts`]);
    box.git(['branch', '-f', 'types', box.git(['commit-tree', box.git(['write-tree']), '-p', 'HEAD', '-m', 'Types'])]);
    box.git(['reset', '-q']);
  },
  'a dismissal': async ({ box }) => dismissForMe(box.project(), (await checkProject(box.project())).findings[0]),
  'a setting': write({ '.nightjar.json': '{ "rules": { "broken-link": "off" } }' }),
  'a later day': ({ surroundings }) => (surroundings.now = () => new Date('2026-12-03T12:00:00Z')),
};

const plain = report => JSON.parse(JSON.stringify(report));
const cached = async ({ box, surroundings }) => plain(await currentReport(box.project(surroundings)));

/** With the same history and decisions, and none of the caches. */
async function fresh({ box, surroundings }) {
  const project = box.project(surroundings);
  const stateDir = fs.mkdtempSync(box.path('~/state-'));
  fs.cpSync(project.stateDir, stateDir, { recursive: true, filter: file => file !== cacheFolder(project) });
  return plain(toReport(await checkProject({ ...project, stateDir })));
}

function keptReport({ box }) {
  const folder = cacheFolder(box.project());
  return path.join(
    folder,
    fs.readdirSync(folder, { recursive: true }).find(name => name.endsWith('report')),
  );
}

describe('the last report', () => {
  it('is used again while nothing has changed', async () => {
    const world = shop();
    const first = await cached(world);
    fs.utimesSync(keptReport(world), 0, 0);
    assert.deepEqual(await cached(world), first);
    assert.equal(fs.statSync(keptReport(world)).mtimeMs, 0);
  });

  it('depends on its own project alone, when two are checked at once', async () => {
    const worlds = [shop(), shop()];
    const before = await Promise.all(worlds.map(cached));
    for (const world of worlds) fs.utimesSync(keptReport(world), 0, 0);
    STEPS['an edit of a note'](worlds[0]);
    const after = await Promise.all(worlds.map(cached));
    assert.notDeepEqual(after[0], before[0]);
    assert.deepEqual([after[1], fs.statSync(keptReport(worlds[1])).mtimeMs], [before[1], 0]);
  });

  it('is not used when it is damaged', async () => {
    const world = shop();
    const first = await cached(world);
    fs.truncateSync(keptReport(world), 100);
    assert.deepEqual(await cached(world), first);
  });

  for (const [name, step] of Object.entries(STEPS)) {
    it(`gives way after ${name}`, async () => {
      const world = shop();
      const before = await cached(world);
      await step(world);
      assert.notDeepEqual(await cached(world), before);
    });
  }

  it('equals a check without any cache, after any series of changes', async () => {
    const steps = fc.array(fc.constantFrom(...Object.keys(STEPS)), { minLength: 7, maxLength: 7 });
    const property = fc.asyncProperty(steps, async names => {
      const world = shop();
      await cached(world);
      for (const name of names) {
        await STEPS[name](world);
        assert.deepEqual(await cached(world), await fresh(world), name);
      }
    });
    await fc.assert(property, { seed: 3, numRuns: 6, endOnFailure: true });
  });
});

describe("the editor's check of a save", () => {
  const REWRITTEN = 'export function cartTotal(cart) {\n  return cart.priced().withDuty();\n}\n';
  const SAVES = [
    ['src/cart.ts', `\n\n${CART}`],
    ['src/cart.ts', REWRITTEN],
    ['src/cart.ts', CART],
    ['src/coupons.ts', COUPONS],
    ['src/coupons.ts', '// gone\n'],
    ['package.json', '{ "scripts": { "test": "mocha" } }'],
    ['memory/sale.md', FACT],
    ['memory/MEMORY.md', `${FACT}- See \`src/gen/more.ts\`.\n${NOTE}`],
    ['memory/MEMORY.md', NOTE.replace('never', 'always')],
  ];
  const projectOf = box => box.project({ now: () => new Date() });
  const whole = box => readOverview(projectOf(box), { saved: [], onlyInEditor: false, sameFiles: false });
  const save = (box, [name, text]) =>
    readOverview(projectOf(box.write({ [name]: text })), {
      saved: [box.path(name)],
      onlyInEditor: true,
      sameFiles: true,
    });
  const told = ({ findings }) => findings.map(({ rule, severity, line, message }) => [rule, severity, line, message]);

  function inNewProcess(box) {
    const home = fs.mkdtempSync(box.path('~/state-'));
    fs.cpSync(box.env.NIGHTJAR_HOME, home, { recursive: true, filter: file => file !== cacheFolder(box.project()) });
    return box.cli(['check', '--json'], { env: { ...box.env, NIGHTJAR_HOME: home } }).json();
  }

  it('does not list the files again, which the check after it does', async () => {
    const { box } = shop();
    const before = told(await whole(box));
    box.write({ 'src/more.ts': COUPONS });
    assert.deepEqual(told(await save(box, ['src/coupons.ts', '// still gone\n'])), before);
    assert.notDeepEqual(told(await whole(box)), before);
  });

  it('keeps nothing that it learnt from a file that had changed unnoticed', async () => {
    const { box } = shop();
    box.commit('2026-04-01', { 'src/more.ts': COUPONS });
    await whole(box.write({ 'memory/MEMORY.md': FACT }));
    box.write({ 'src/more.ts': '// applyCoupon will be back\n' });
    await save(box, ['memory/MEMORY.md', NOTE]);
    box.git(['checkout', '--', '.']);
    assert.deepEqual(told(await whole(box)), told(inNewProcess(box)));
  });

  it('equals a check in a new process without any cache, after any series of saves', async () => {
    const property = fc.asyncProperty(fc.shuffledSubarray(SAVES, { minLength: 6 }), async saves => {
      const { box } = shop();
      let quick = await whole(box);
      for (const each of saves) {
        quick = await save(box, each);
        assert.deepEqual(told(quick), told(inNewProcess(box)), each[0]);
      }
      assert.deepEqual(quick, await whole(box));
    });
    await fc.assert(property, { seed: 3, numRuns: 3, endOnFailure: true });
  });
});
