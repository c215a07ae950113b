import assert from 'node:assert/strict';
import { startHermes, stopHermes } from '../support/hermes';
import { sandbox } from '../support/sandbox';

const MEMORY = '~/.hermes/memories/MEMORY.md';
const SAID = 'No, always use pnpm here, because npm breaks the lock file.';

describe('dreaming over Hermes', () => {
  afterEach(stopHermes);

  async function dreamt(files) {
    const box = sandbox(files);
    await startHermes(box, [{ id: 'h1', cwd: box.dir, messages: [{ role: 'user', content: SAID }] }]);
    return { box, ...box.cli(['dream', '--json']).json() };
  }

  it("adds a lesson to Hermes's own memory, in its form, though Claude Code's memory has it", async () => {
    const { box, proposals, sessions } = await dreamt({
      [MEMORY]: 'The host runs Debian.',
      'CLAUDE.md': '- Always use pnpm.\n',
    });
    assert.deepEqual(sessions.read, ['h1']);
    assert.equal(box.cli(['accept', proposals[0].id]).status, 0);
    assert.match(box.read(MEMORY), /^The host runs Debian\.\n§\nIn shop: Always use pnpm[^\n]*lock file[^\n]*$/);
  });

  it('starts an empty memory without a separator', async () => {
    const { box, proposals } = await dreamt({ [MEMORY]: '' });
    box.cli(['accept', proposals[0].id]);
    assert.match(box.read(MEMORY), /^In shop: [^\n§]*$/);
  });

  it('adds nothing that would pass the limit', async () => {
    const { proposals, dropped } = await dreamt({ [MEMORY]: 'word '.repeat(435) });
    assert.deepEqual(proposals, []);
    assert.match(dropped[0].why, /has no room/);
  });

  it('archives an exact repeat with its separator', () => {
    const fact = 'The staging database is wiped every Sunday night.';
    const box = sandbox({ [MEMORY]: [fact, 'The host runs Debian.', fact].join('\n§\n') });
    box.cli(['dream']);
    box.cli(['accept', '--all']);
    assert.deepEqual(box.read(MEMORY).split('\n§\n').sort(), ['The host runs Debian.', fact]);
  });
});
