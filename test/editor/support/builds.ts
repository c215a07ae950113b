/** The two builds of VS Code behind one shape: `install` an extension, and `launch` a window as a Playwright page. */
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { resolveCliPathFromVSCodeExecutablePath } from '@vscode/test-electron';
import { _electron, chromium } from 'playwright-core';
import { codeServerEntry, findChromium } from './obtain';

const VIEWPORT = { width: 1400, height: 860 };

export function chosenBuild() {
  const { CODE_SERVER_PREFIX, VSCODE_EXECUTABLE } = process.env;
  if (CODE_SERVER_PREFIX) return codeServer(path.resolve(CODE_SERVER_PREFIX));
  if (VSCODE_EXECUTABLE) return desktop(VSCODE_EXECUTABLE);
  throw new Error('No editor is chosen. Run `npm test`, or set CODE_SERVER_PREFIX or VSCODE_EXECUTABLE.');
}

function codeServer(prefix) {
  const node = path.join(prefix, 'bin/node');
  const entry = codeServerEntry(prefix);
  if (!fs.existsSync(entry)) throw new Error(`There is no code-server in ${prefix}.`);
  const offline = { EXTENSIONS_GALLERY: '{}' };

  return {
    install: (args, env) => execFileSync(node, [entry, ...args], { env: { ...env, ...offline }, stdio: 'pipe' }),

    async launch({ target, args, env, onClose }) {
      const local = ['--bind-addr', '127.0.0.1:0', '--auth', 'none', '--disable-proxy', '--disable-update-check'];
      const server = spawn(node, [entry, ...args, ...local], {
        env: { ...env, ...offline },
        detached: true,
        stdio: ['ignore', 'pipe', 'ignore'],
      });
      const stop = () => {
        process.off('exit', stop);
        // The process group holds the extension host as well.
        if (server.exitCode === null && server.signalCode === null) process.kill(-server.pid, 'SIGKILL');
      };
      process.on('exit', stop);
      onClose(stop);

      const url = new URL(await addressOf(server));
      url.searchParams.set(target.endsWith('.code-workspace') ? 'workspace' : 'folder', target);
      const browser = await chromium.launch({
        executablePath: findChromium(),
        args: ['--disable-background-networking', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
      });
      onClose(() => browser.close());
      const page = await browser.newPage({ viewport: VIEWPORT });
      await page.goto(url.href, { timeout: 0 });
      return page;
    },
  };
}

function addressOf(server) {
  return new Promise<string>((resolve, reject) => {
    server.stdout.on('data', output => {
      const address = /listening on (http\S+)/.exec(output)?.[1];
      if (address) resolve(address);
    });
    server.on('error', reject).on('exit', code => reject(new Error(`code-server exited with status ${code}.`)));
  });
}

function desktop(executablePath) {
  const cli = resolveCliPathFromVSCodeExecutablePath(executablePath);
  return {
    install: (args, env) =>
      execFileSync(cli, args, { env: { ...process.env, ...env }, stdio: 'pipe', shell: process.platform === 'win32' }),

    async launch({ target, args, env, onClose }) {
      const quiet = ['--no-sandbox', '--disable-updates', '--skip-release-notes', '--use-inmemory-secretstorage'];
      const app = await _electron.launch({
        executablePath,
        args: [...args, ...quiet, target],
        env: { ...process.env, ...env },
      });
      onClose(() => app.close());
      const page = await app.firstWindow();
      await page.setViewportSize(VIEWPORT);
      return page;
    },
  };
}
