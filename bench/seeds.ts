/**
 * False and missed wakes of the `seeds` hook, on errors from the tools that are installed: `npx tsx bench/seeds.ts`.
 * Each error is written into a note, and then made again in another folder, file and line. It should wake that note and no
 * other, and the same kind of error about another name should wake none. `--details` lists the mistakes.
 */
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { buildMemoryIndex } from '../src/hooks/index/build';
import { matchingSeeds } from '../src/hooks/seeds/wake';
import { sandbox } from '../test/support/sandbox';
import { FAILURES, type Failure, type Setting } from './seeds/failures';

const FIRST = { name: 'cart', pad: '', subject: 'ledger' };
const AGAIN = { name: 'checkout', pad: '\n'.repeat(12), subject: 'ledger' };
const OTHER = { name: 'cart', pad: '', subject: 'voucher' };

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'seeds-')));
const env = {
  PATH: path.resolve(__dirname, '../node_modules/.bin') + path.delimiter + process.env.PATH,
  HOME: scratch,
  LANG: 'C.UTF-8',
  RUSTUP_HOME: process.env.RUSTUP_HOME ?? path.join(os.homedir(), '.rustup'),
  npm_config_update_notifier: 'false',
};
fs.writeFileSync(path.join(scratch, '.gitconfig'), '[user]\nname = Test\nemail = test@example.com\n');

const isInstalled = ({ tool }: Failure): boolean => spawnSync('sh', ['-c', `command -v ${tool}`], { env }).status === 0;

function outputOf({ script, line }: Failure, setting: Setting): string {
  const cwd = fs.mkdtempSync(path.join(scratch, setting.name));
  const { status, stdout } = spawnSync('sh', ['-c', `exec 2>&1\n${script(setting)}`], { cwd, env, encoding: 'utf8' });
  if (status === 0 || quotedLine(line, stdout) === '') throw new Error(`It did not fail with ${line}:\n${stdout}`);
  return stdout;
}

function quotedLine(line: RegExp, output: string): string {
  return output.split('\n').find(each => line.test(each)) ?? '';
}

type Sample = Failure & { first: string; again: string; other?: string };

const FORMS: Record<string, (sample: Sample) => string> = {
  'the line of the error, quoted': ({ line, first }) => `- \`\` ${quotedLine(line, first)} \`\`: do the fix.\n`,
  'the whole output, pasted': ({ first }) => `It went wrong:\n\n\`\`\`\n${first}\n\`\`\`\n\nDo the fix.\n`,
};

async function measure(form: string, samples: Sample[]) {
  const box = sandbox(Object.fromEntries(samples.map((sample, n) => [`memory/note-${n}.md`, FORMS[form](sample)])));
  const { seeds } = await buildMemoryIndex(box.project());
  fs.rmSync(box.home, { recursive: true });
  const woken = (output: string): number[] =>
    matchingSeeds(seeds, '', output).map(({ text }) => Number(/note-(\d+)\.md/.exec(text)?.[1]));

  const others = samples.filter(({ other }) => other !== undefined);
  const mistakes = {
    missed: samples.filter(({ again }, n) => !woken(again).includes(n)),
    'woke another note too': samples.filter(({ again }, n) => woken(again).some(note => note !== n)),
    'woke for another name': others.filter(({ other = '' }) => woken(other).length > 0),
  };
  if (process.argv.includes('--details')) {
    for (const [what, list] of Object.entries(mistakes)) {
      for (const { line, first } of list) console.log(`${form}: ${what}: ${quotedLine(line, first).slice(0, 160)}`);
    }
  }
  const totals = [samples.length, samples.length, others.length];
  const counts = Object.entries(mistakes).map(([what, list], at) => [what, `${list.length} of ${totals[at]}`]);
  return { note: form, ...Object.fromEntries(counts) };
}

async function main(): Promise<void> {
  const absent = new Set(FAILURES.filter(each => !isInstalled(each)).map(({ tool }) => tool));
  if (absent.size > 0) console.log(`Left out, since they are not installed: ${[...absent].join(', ')}`);
  const samples = FAILURES.filter(({ tool }) => !absent.has(tool)).map(failure => ({
    ...failure,
    first: outputOf(failure, FIRST),
    again: outputOf(failure, AGAIN),
    other: failure.plain ? undefined : outputOf(failure, OTHER),
  }));
  const rows = [];
  for (const form of Object.keys(FORMS)) rows.push(await measure(form, samples));
  console.table(rows);
}

void main().finally(() => fs.rmSync(scratch, { recursive: true }));
