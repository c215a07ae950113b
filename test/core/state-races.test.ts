import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { dismissForMe, dismissForTeam } from '../../src/checks/dismissals';
import { recordRenames } from '../../src/anchors/editor-renames';
import { requireConsent } from '../../src/requests/consent';
import { confirmStore } from '../../src/state/permission';
import { sandbox } from '../support/sandbox';

const finding = key => ({ key, rule: 'duplicate', file: '/MEMORY.md' });

const ADDITIONS = {
  'confirmed-stores.json': (project, name) => confirmStore(project, path.join(project.checkout, name)),
  'dismissed.json': (project, name) => dismissForMe(project, finding(name)),
  '.nightjar.json': (project, name) => dismissForTeam(project, finding(name)),
  'renames.json': (project, name) => recordRenames(project, [{ from: name, to: 'new' }]),
  'model-destinations.json': (project, name) =>
    requireConsent(project, { destination: name, lines: [] }, async () => true),
};

describe('what another process writes while it holds the lock', () => {
  for (const [name, add] of Object.entries(ADDITIONS)) {
    it(`stays in ${name}`, async () => {
      const project = sandbox({ 'theirs/a.md': '', 'ours/a.md': '' }).project();
      const file = path.join(name.startsWith('.') ? project.checkout : project.stateDir, name);
      await add(project, 'theirs');
      const [next, lock] = [`${file}.theirs`, path.join(project.stateDir, 'locks', '1-elsewhere')];
      fs.renameSync(file, next);
      fs.writeFileSync(lock, '');

      const finish = 'const [next, file, lock] = process.argv.slice(1); fs.renameSync(next, file); fs.rmSync(lock);';
      const ended = once(spawn(process.execPath, ['-e', finish, next, file, lock]), 'exit');
      await add(project, 'ours');
      await ended;
      assert.match(fs.readFileSync(file, 'utf8'), /theirs[^]*ours/);
    });
  }
});
