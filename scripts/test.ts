/** `npm test [-- SUITE…]`: runs the suites on the built product, and ends with one line that sums them up. */
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ROOT, obtainEditor } from '../test/editor/support/obtain';

interface Tally {
  passed: number;
  failed: number;
}

/** Each suite is a folder of test/, with what it needs in its environment. */
const SUITES: Record<string, { folder: string; prepare?: () => Promise<object>; onRequest?: boolean }> = {
  core: { folder: 'core' },
  cli: { folder: 'cli' },
  package: { folder: 'package' },
  editor: { folder: 'editor', prepare: () => obtainEditor('newest') },
  'oldest-editor': { folder: 'editor', prepare: () => obtainEditor('oldest'), onRequest: true },
};

async function runSuite(name: string): Promise<Tally> {
  const suite = SUITES[name];
  if (!suite) throw new Error(`There is no such suite. Choose from ${Object.keys(SUITES).join(', ')}.`);
  const tallyFile = path.join(ROOT, 'test-results', `${name}.json`);
  fs.mkdirSync(path.dirname(tallyFile), { recursive: true });
  fs.rmSync(tallyFile, { force: true });

  const reporter = ['--reporter', path.join(__dirname, 'tally-reporter.js')];
  const mocha = [require.resolve('mocha/bin/mocha.js'), '--forbid-only', '--forbid-pending', ...reporter];
  const env = { ...process.env, ...(await suite.prepare?.()), TALLY_FILE: tallyFile };
  const { status } = spawnSync(process.execPath, [...mocha, `test/${suite.folder}/**/*.test.ts`], {
    cwd: ROOT,
    env,
    stdio: 'inherit',
  });

  if (!fs.existsSync(tallyFile)) throw new Error('It ended without a result.');
  const { passed, failed } = JSON.parse(fs.readFileSync(tallyFile, 'utf8')) as Tally;
  return { passed, failed: status === 0 ? failed : Math.max(failed, 1) };
}

async function main(names: string[]): Promise<void> {
  const usual = Object.keys(SUITES).filter(name => !SUITES[name]?.onRequest);
  const total: Tally = { passed: 0, failed: 0 };
  for (const name of names.length > 0 ? names : usual) {
    console.log(`\n${name}`);
    const { passed, failed } = await runSuite(name).catch((error: Error) => {
      console.error(`The ${name} suite failed. ${error.message}`);
      return { passed: 0, failed: 1 };
    });
    total.passed += passed;
    total.failed += failed;
  }
  console.log(`${total.passed} passed, ${total.failed} failed`);
  process.exitCode = total.failed === 0 ? 0 : 1;
}

void main(process.argv.slice(2));
