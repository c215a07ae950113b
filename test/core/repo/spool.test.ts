import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import { openGit } from '../../../src/repo/git';
import { spooled } from '../../../src/repo/spool';
import { sandbox } from '../../support/sandbox';

async function subjectsWith(makeTemporaryFolder) {
  const box = sandbox();
  box.commit('2026-01-01', {}, 'Open the shop');
  const folder = box.path('~/temporary');
  if (makeTemporaryFolder) fs.mkdirSync(folder);
  const { tmpdir } = os;
  os.tmpdir = () => folder;
  try {
    const { ok, output } = await spooled(openGit(box.project()), 'log', ['--format=%s']);
    return { ok, text: output.toString(), folder };
  } finally {
    os.tmpdir = tmpdir;
  }
}

describe('a spooled output', () => {
  it('leaves no file behind', async () => {
    const { ok, text, folder } = await subjectsWith(true);
    assert.deepEqual([ok, text, fs.readdirSync(folder)], [true, 'Open the shop\n', []]);
  });

  it('comes through a pipe where no temporary file can be made', async () => {
    const { ok, text } = await subjectsWith(false);
    assert.deepEqual([ok, text], [true, 'Open the shop\n']);
  });
});
