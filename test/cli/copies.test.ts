import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { run } from '../support/claude-client';
import { closeMocks, mockApi } from '../support/mock-api';
import { writeModelSettings } from '../support/model-replies';
import { CLI, sandbox } from '../support/sandbox';

const notesIn = (box, dir) =>
  Object.fromEntries(fs.readdirSync(box.path(dir)).map(name => [name, box.read(`${dir}/${name}`)]));
const acceptAll = (box, { proposals }) => assert.equal(box.cli(['accept', ...proposals.map(({ id }) => id)]).status, 0);

describe('nightjar dream --out and import', () => {
  const STORE = {
    'memory/MEMORY.md': '\uFEFF- [Gone](gone.md)\r\n- Prices are in cents.\r\n',
    'memory/cache.md': 'Sessions live in Redis.',
  };

  it('writes what accepting everything gives, and leaves memory alone', () => {
    const box = sandbox(STORE);
    const before = notesIn(box, 'memory');
    const result = box.cli(['dream', '--json', '--out', '../after']).json();
    assert.deepEqual(notesIn(box, 'memory'), before);
    acceptAll(box, result);
    assert.notDeepEqual(notesIn(box, 'memory'), before);
    assert.deepEqual(notesIn(box, '~/after'), notesIn(box, 'memory'));
    assert.match(box.cli(['import', '../after']).stdout, /Nothing to propose/);
  });

  it('writes into no folder that is in use or would be loaded', () => {
    const box = sandbox({ ...STORE, '~/used/a.txt': '' });
    assert.match(box.cli(['dream', '--out', '../used']).stderr, /must be a new or empty folder/);
    for (const dir of ['memory/after', '.claude/rules/after']) {
      assert.deepEqual([box.cli(['dream', '--out', box.path(dir)]).status, box.exists(dir)], [2, false]);
    }
  });

  it('imports into the store that is named', () => {
    const box = sandbox({
      ...STORE,
      '.claude/rules/style.md': '- Use tabs.\n',
      '~/copy/style.md': '- Use tabs.\n- Wrap at 100 columns.\n',
    });
    acceptAll(box, box.cli(['import', '../copy', '--store', '.claude/rules', '--json']).json());
    assert.deepEqual(notesIn(box, '.claude/rules'), notesIn(box, '~/copy'));
    assert.match(box.cli(['import', '../copy', '--store', '.']).stderr, /not the folder of a store/);
  });
});

describe('nightjar managed', () => {
  afterEach(closeMocks);
  const INPUT = { '/MEMORY.md': '- Deploys go out on Tuesdays.\n', '/old.md': 'The FTP server takes the builds.\n' };
  const OUTPUT = {
    '/MEMORY.md': '- Deploys go out on Mondays.\n',
    '/cache.md': 'Sessions live in Redis.\n',
    '/../escape.md': 'Out.',
    '/data.json': '{}',
  };

  /** The Dreams API. The job goes through `statuses`, and memories come one to a page. */
  function service(...statuses) {
    const job = status => ({
      ...{ id: 'drm_1', status, created_at: '2030-01-01T00:00:00Z', usage: { input_tokens: 900, output_tokens: 40 } },
      inputs: [{ type: 'memory_store', memory_store_id: 'memstore_in' }],
      outputs: [{ type: 'memory_store', memory_store_id: 'memstore_out' }],
      error: status === 'failed' ? { type: 'timeout', message: 'It took too long' } : null,
    });
    const page = (store, at) => {
      const [path, content] = Object.entries(store)[at];
      return {
        data: [{ type: 'memory', path, content }],
        next_page: at + 1 < Object.keys(store).length ? String(at + 1) : null,
      };
    };
    return ({ method, path, query }) => {
      const routes = {
        'GET /v1/sessions': () => ({ data: [{ id: 'sesn_1' }, { id: 'sesn_2' }], next_page: null }),
        'POST /v1/dreams': () => job('pending'),
        'GET /v1/dreams/drm_1': () => job(statuses.length > 1 ? statuses.shift() : statuses[0]),
        'POST /v1/dreams/drm_1/cancel': () => job('canceled'),
        'GET /v1/memory_stores/memstore_in/memories': () => page(INPUT, Number(query.get('page'))),
        'GET /v1/memory_stores/memstore_out/memories': () => page(OUTPUT, Number(query.get('page'))),
      };
      return { json: routes[`${method} ${path}`]() };
    };
  }

  async function setUp(step) {
    const mock = await mockApi(step);
    const box = sandbox({
      'memory/MEMORY.md': `${INPUT['/MEMORY.md']}- Only this machine has the scanner.\n`,
      'memory/old.md': INPUT['/old.md'],
      'memory/local.md': 'The service never saw this.\n',
    });
    const options = {
      cwd: box.dir,
      env: { ...writeModelSettings(box, { baseUrl: mock.url }).env, ANTHROPIC_API_KEY: 'mock-key' },
    };
    return {
      mock,
      box,
      options,
      managed: (...args) => run(process.execPath, [CLI, 'managed', '--json', ...args], options),
    };
  }

  it("starts a job on the store's sessions, follows it, and brings its output in for review", async () => {
    const { mock, box, managed } = await setUp(service('running', 'completed'));
    const result = await managed('memstore_in', '--yes', '--instructions', 'Keep it short.');
    const [listed, created] = mock.requests;
    assert.equal(listed.query.get('memory_store_id'), 'memstore_in');
    assert.match(created.headers['anthropic-beta'], /dreaming/);
    assert.deepEqual(created.body, {
      model: 'claude-sonnet-5-6',
      instructions: 'Keep it short.',
      inputs: [
        { type: 'memory_store', memory_store_id: 'memstore_in' },
        { type: 'sessions', session_ids: ['sesn_1', 'sesn_2'] },
      ],
    });
    assert.deepEqual(
      result.json().left.map(({ title }) => title),
      ['/../escape.md', '/data.json'],
    );

    acceptAll(box, result.json());
    assert.deepEqual(notesIn(box, 'memory'), {
      'MEMORY.md': '- Deploys go out on Mondays.\n- Only this machine has the scanner.\n',
      'cache.md': OUTPUT['/cache.md'],
      'local.md': 'The service never saw this.\n',
    });
  });

  it('starts nothing without consent, and picks up an earlier job', async () => {
    const { mock, managed } = await setUp(service('completed'));
    assert.match(
      (await managed('memstore_in', '--session', 'sesn_9')).stderr,
      /1 managed session[^]*No job was started/,
    );
    assert.equal((await managed('--job', 'drm_1')).json().proposals.length, 3);
    assert.ok(mock.requests.every(({ method }) => method === 'GET'));
  });

  it('brings in nothing of a failed job, and says how to go on after an outage', async () => {
    const failed = await setUp(service('failed'));
    assert.match((await failed.managed('memstore_in', '--yes')).stderr, /drm_1 failed \(It took too long\)/);
    assert.deepEqual(failed.box.cli(['proposals', '--json']).json().proposals, []);
    const { status, stderr } = await (await setUp({ status: 529 })).managed('--job', 'drm_1');
    assert.equal(status, 2);
    assert.match(stderr, /could not be reached.*nightjar managed --job drm_1/);
  });

  it('cancels the job on Ctrl+C', async () => {
    const running = service('running');
    let interrupted = false;
    const { mock, options } = await setUp(request => {
      if (request.path === '/v1/dreams/drm_1') interrupted ||= child.kill('SIGINT');
      return running(request);
    });
    const child = spawn(process.execPath, [CLI, 'managed', 'memstore_in', '--yes'], options);
    assert.deepEqual([(await once(child, 'exit'))[0], mock.requests.at(-1).path], [2, '/v1/dreams/drm_1/cancel']);
  });
});
