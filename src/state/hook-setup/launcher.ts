/**
 * The agent's settings name one script, which never moves, and the script runs a copy of Nightjar in its state folder.
 * An update deletes the extension's own folder and, on a remote machine, the editor's Node with it.
 */
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { version } from '../../../package.json';
import { isFile, isFolder, listFolder, readText, stat } from '../../base/files';
import { contentId } from '../../base/hash';
import { discard, retryWhileHeld } from '../../base/held';
import { findProgram } from '../../base/programs';
import type { Surroundings } from '../../base/surroundings';
import { nightjarHome } from '../../project/site';
import { launcherFile } from './command';
import { scriptsFor } from './scripts';

/** This module runs from `dist/core`, and in tests from its source. */
const OWN_BUILD = path.resolve(__dirname, path.basename(__dirname) === 'core' ? '..' : '../../../dist');
const ENTRY_POINTS = ['cli.js', 'hook.js'];
const OLDEST_NODE = '20.19';
/** A hook that began before an update may still be reading the copy that was replaced. */
const GRACE_MS = 3_600_000;

/** Makes the script run this build, unless it runs a later version. Call it when a hook is proposed. */
export function installLauncher(surroundings: Surroundings, build = OWN_BUILD): void {
  if (!surroundings.trusted) return;
  const file = launcherFile(surroundings);
  const copies = path.join(nightjarHome(surroundings), 'builds');
  const [, current = '', currentVersion = ''] = /\/builds\/(([\d.]+)-\w+)\//.exec(readText(file) ?? '') ?? [];
  const keepsLater = isLater(currentVersion, version) && isFolder(path.join(copies, current));
  const name = keepsLater ? current : copyBuild(build, copies);

  const nodes = [...new Set([plainNode(surroundings) ?? process.execPath, process.execPath])];
  const changed = scriptsFor(surroundings, path.join(copies, name), nodes).filter(
    script => readText(script.file) !== script.text,
  );
  if (changed.length === 0) return;
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  for (const script of changed) retryWhileHeld(() => writeFileAtomic.sync(script.file, script.text, { mode: 0o700 }));
  for (const other of listFolder(copies).filter(copy => copy.name !== name && copy.name !== current)) {
    const dir = path.join(copies, other.name);
    const age = surroundings.now().getTime() - (stat(dir)?.mtimeMs ?? 0);
    if (age > GRACE_MS) discard(dir);
  }
}

/** After an update. For someone who has never installed a hook it does nothing. */
export function refreshLauncher(surroundings: Surroundings): void {
  if (isFile(launcherFile(surroundings))) installLauncher(surroundings);
}

/** Returns the copy's name. It appears whole or not at all. */
function copyBuild(build: string, copies: string): string {
  const files = [...ENTRY_POINTS, ...listFolder(path.join(build, 'core')).map(({ name }) => `core/${name}`)];
  // A chunk's name holds the hash of its content.
  const unhashed = files.filter(file => !/-[A-Z\d]{8}\.mjs$|\.wasm$/.test(file));
  const texts = unhashed.map(file => readText(path.join(build, file)));
  const name = `${version}-${contentId(files, texts)}`;
  const target = path.join(copies, name);
  if (isFolder(target)) return name;

  fs.mkdirSync(copies, { recursive: true, mode: 0o700 });
  const staging = fs.mkdtempSync(path.join(copies, 'copying-'));
  try {
    fs.mkdirSync(path.join(staging, 'core'));
    for (const file of files) fs.copyFileSync(path.join(build, file), path.join(staging, file));
    // Or a package.json further up, as in a home folder, would decide how the scripts are read.
    fs.writeFileSync(path.join(staging, 'package.json'), '{ "type": "commonjs" }\n');
    retryWhileHeld(() => {
      if (isFolder(target)) discard(staging);
      else fs.renameSync(staging, target);
    });
  } catch (error) {
    discard(staging);
    // Another window may have been quicker.
    if (!isFolder(target)) throw error;
  }
  return name;
}

/** The user's own Node, past any version manager's shim. It starts faster than the editor's, and outlasts its updates. */
function plainNode(surroundings: Surroundings): string | undefined {
  const node = findProgram('node', surroundings);
  if (node === undefined) return undefined;
  const { env, home } = surroundings;
  const question = 'process.versions.node + "\\n" + process.execPath';
  const answer = spawnSync(node, ['-p', question], {
    cwd: home,
    env,
    encoding: 'utf8',
    timeout: 5000,
    windowsHide: true,
  });
  const [found = '', file] = answer.status === 0 ? answer.stdout.trim().split('\n') : [];
  return isLater(OLDEST_NODE, found) ? undefined : file;
}

function isLater(a: string, b: string): boolean {
  return a.localeCompare(b, 'en', { numeric: true }) > 0;
}
