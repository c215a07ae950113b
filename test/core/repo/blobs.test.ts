import assert from 'node:assert/strict';
import { MAX_SOURCE_BYTES, readBlobs } from '../../../src/repo/blobs';
import { reusingProcesses } from '../../../src/repo/cat-file';
import { openGit } from '../../../src/repo/git';
import { sandbox } from '../../support/sandbox';

const MISSING = 'f'.repeat(40);

function shop() {
  const box = sandbox();
  const files = { small: 'a\n', empty: '', long: 'b\n'.repeat(100_000), huge: 'c'.repeat(MAX_SOURCE_BYTES + 1) };
  box.commit('2026-01-01', files);
  const real = openGit(box.project());
  const started = [];
  const git = (command, args, options) => {
    started.push(options.input);
    return real(command, args, options);
  };
  const idOf = name => (name === 'missing' ? MISSING : box.git(['rev-parse', `HEAD:${name}`]));
  const lengthsOf = async (...names) =>
    [...(await readBlobs({ git }, names.map(idOf))).values()].map(text => text.length);
  return { git, started, lengthsOf };
}

describe('old files', () => {
  it('come from one process for requests in a row, whatever the last answer of each was', async () => {
    const { git, started, lengthsOf } = shop();
    await reusingProcesses(git, async () => {
      assert.deepEqual(await lengthsOf('small', 'huge'), [2]);
      assert.deepEqual(await lengthsOf('huge', 'long'), [200_000]);
      assert.deepEqual(await lengthsOf('empty', 'missing'), [0]);
      assert.deepEqual(await lengthsOf('missing', 'small', 'empty'), [2, 0]);
    });
    assert.deepEqual(
      started.map(input => input.writableEnded),
      [true],
    );
  });

  it('are not mixed up between requests at the same time', async () => {
    const { git, lengthsOf } = shop();
    const answers = await reusingProcesses(git, () => Promise.all([lengthsOf('long'), lengthsOf('small')]));
    assert.deepEqual(answers, [[200_000], [2]]);
  });

  it('come from a new process after one has ended', async () => {
    const { git, started, lengthsOf } = shop();
    await reusingProcesses(git, async () => {
      await lengthsOf('small');
      started[0].destroy().emit('end');
      await lengthsOf('small');
      assert.deepEqual([await lengthsOf('long'), started.length], [[200_000], 2]);
    });
  });
});
