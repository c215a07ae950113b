/** Gets a real VS Code for the tests: the desktop build, or conda-forge's code-server. */
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { downloadAndUnzipVSCode } from '@vscode/test-electron';

export const ROOT = path.resolve(__dirname, '../../..');
const CACHE = path.join(ROOT, '.vscode-test');
const CODE_SERVER_VERSION = '4.114.0';

/** Returns the variable that tells `openEditor` which build to start. */
export async function obtainEditor() {
  const { CODE_SERVER_PREFIX, VSCODE_EXECUTABLE, DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (CODE_SERVER_PREFIX) return { CODE_SERVER_PREFIX: path.resolve(CODE_SERVER_PREFIX) };
  if (VSCODE_EXECUTABLE) return { VSCODE_EXECUTABLE };

  const canShowWindows = process.platform !== 'linux' || DISPLAY || WAYLAND_DISPLAY;
  if (canShowWindows) {
    try {
      return { VSCODE_EXECUTABLE: await downloadAndUnzipVSCode({ cachePath: CACHE }) };
    } catch (error) {
      console.warn(`Desktop VS Code could not be downloaded (${error.message}). Trying code-server.`);
    }
  }
  return { CODE_SERVER_PREFIX: installCodeServer() };
}

export const codeServerEntry = prefix => path.join(prefix, 'share/code-server/out/node/entry.js');

function installCodeServer() {
  const prefix = path.join(CACHE, `code-server-${CODE_SERVER_VERSION}`);
  if (fs.existsSync(codeServerEntry(prefix))) return prefix;
  findProgram(['micromamba'], 'Install it, or set CODE_SERVER_PREFIX to a conda prefix that holds code-server.');
  console.log(`Installing code-server ${CODE_SERVER_VERSION} into ${prefix}`);
  const source = ['--channel', 'conda-forge', `code-server=${CODE_SERVER_VERSION}`];
  execFileSync('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, ...source], { stdio: 'inherit' });
  return prefix;
}

export function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  return process.env.CHROMIUM ?? findProgram(names, 'Install it, or set CHROMIUM to its path.');
}

function findProgram(names, advice) {
  const folders = process.env.PATH.split(path.delimiter);
  const found = names.flatMap(name => folders.map(dir => path.join(dir, name))).find(file => fs.existsSync(file));
  if (!found) throw new Error(`The editor tests need ${names[0]}, which is not on the PATH. ${advice}`);
  return found;
}
