/** The public Claude Code client, from npm, for tests against the real thing. It only ever talks to a mock. */
import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const VERSION = '2.1.358';
const CACHE = path.resolve(__dirname, '../../node_modules/.cache/nightjar');
const PREFIX = path.join(CACHE, `claude-code-${VERSION}`);
const BIN = path.join(PREFIX, 'node_modules/.bin');

/** For `before`. Installs the client once and throws if it cannot be had, so that no test is silently skipped. */
export function installClaude() {
  this.timeout(300_000);
  if (fs.existsSync(BIN)) return;
  fs.mkdirSync(CACHE, { recursive: true });
  const staging = fs.mkdtempSync(path.join(CACHE, 'installing-'));
  try {
    const install = ['install', '--prefix', staging, '--no-audit', '--no-fund', `@anthropic-ai/claude-code@${VERSION}`];
    execFileSync('npm', install, { cwd: staging, stdio: 'pipe' });
    // Another test run may have finished first.
    if (!fs.existsSync(BIN)) fs.renameSync(staging, PREFIX);
  } finally {
    fs.rmSync(staging, { recursive: true, force: true });
  }
}

/** A sandbox's environment in which `claude` is that client, and its service is the mock. */
export function claudeEnv(box, mock) {
  if (!fs.existsSync(BIN)) throw new Error('Call before(installClaude) first.');
  return {
    ...box.env,
    PATH: BIN + path.delimiter + box.env.PATH,
    ANTHROPIC_API_KEY: 'mock-key',
    ANTHROPIC_BASE_URL: mock.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_MAX_RETRIES: '0',
    DISABLE_AUTOUPDATER: '1',
    DISABLE_ERROR_REPORTING: '1',
    DISABLE_TELEMETRY: '1',
  };
}

/** Runs the client in the sandbox's project. */
export function runClaude(box, mock, args) {
  return run(path.join(BIN, 'claude'), args, { cwd: box.dir, env: claudeEnv(box, mock) });
}

/** Runs a program without blocking this thread, which a mock needs in order to answer it. */
export function run(program, args, { input = '', ...options }) {
  return new Promise(resolve => {
    const child = execFile(program, args, { timeout: 50_000, ...options }, (_error, stdout, stderr) =>
      resolve({ status: child.exitCode, stdout, stderr, json: () => JSON.parse(stdout) }),
    );
    child.stdin.end(input);
  });
}
