/**
 * A whole model-free dream over generated transcripts, against parsing every line of them and doing nothing else.
 * Build first. Alone: `npx tsx bench/transcripts.ts [megabytes]`.
 */
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CLI, sandbox } from '../test/support/sandbox';
import { agent, failed, person, ran, tool, writeSession } from '../test/support/transcripts';

export interface Row {
  name: string;
  measured: number;
  limit: number;
  unit: string;
  detail: string;
}

const BARE_PARSE = `
  const fs = require('node:fs'), readline = require('node:readline');
  (async () => {
    for (const name of fs.readdirSync(process.argv[1])) {
      const input = fs.createReadStream(process.argv[1] + '/' + name);
      for await (const line of readline.createInterface({ input })) JSON.parse(line);
    }
  })();`;
const REPORT_USAGE = `data:text/javascript,process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))`;

const SOURCE = 'export const total = items => items.reduce((sum, item) => sum + item.price, 0); // "cents" → €\n';
const TURNS_PER_SESSION = 40;

/** One message and the work on it. Records are the size of real ones, and a result is stored twice, as the client does. */
function turn(count: number): object[][] {
  const [call, result] = tool('Read', { file_path: `src/cart${count}.ts` }, SOURCE.repeat(40));
  const remark = count % 200 === 0 ? ` Never cache table${count} in the shop.` : '';
  return [
    person(`Please use the helper in src/cart${count}.ts for the totals. Don't touch the tests yet.${remark}`),
    agent('I will read the file first and then change the totals. '.repeat(6)),
    [call, { ...result, toolUseResult: { file: { content: SOURCE.repeat(40) } } }],
    tool('Edit', { old_string: SOURCE.repeat(4), new_string: SOURCE.repeat(5) }, SOURCE.repeat(12)),
    (count % 4 === 0 ? failed : ran)(`npx mocha test/cart${count}.test.ts`, '  the cart adds up 3 items\n'.repeat(40)),
    ran('git diff', SOURCE.repeat(30)),
    agent('The totals now come from the helper. '.repeat(10)),
  ];
}

/** What newer clients add to each turn: three quarters of the bytes. */
const requestCopy = (): object[] => [
  { type: 'attachment', attachment: { type: 'prompt_snapshot', text: SOURCE.repeat(700) } },
];

/** Every session opens a note, and one in ten writes one, which has its whole transcript searched for the source. */
function useOfMemory(box, session: number): object[][] {
  const content = `The totals of cart${session} come from the helper.`;
  const write = tool('Write', { file_path: box.path(`memory/cart${session}.md`), content }, 'ok');
  return [tool('Read', { file_path: box.path('memory/prices.md') }, 'In cents.'), ...(session % 10 ? [] : [write])];
}

const MIXES = {
  'conversation only': turn,
  'with request copies': (count: number) => [...turn(count), requestCopy()],
};

export function benchTranscripts(megabytes = 1024): Row[] {
  return Object.entries(MIXES).flatMap(([mix, turnOf]) => {
    const box = sandbox();
    try {
      box.commit('2026-11-01', { 'CLAUDE.md': '- Prices are in cents.\n' });
      for (let bytes = 0, session = 0; bytes < megabytes * 2 ** 20; session++) {
        const turns = Array.from({ length: TURNS_PER_SESSION }, (_, at) => turnOf(session * TURNS_PER_SESSION + at));
        const steps = [...turns.flat(), ...useOfMemory(box, session)];
        bytes += fs.statSync(writeSession(box, `session-${session}`, steps)).size;
      }
      const bare = timed(box, ['-e', BARE_PARSE, box.transcriptDir]);
      const dream = timed(box, [CLI, 'dream', '--json']);
      const { sessions } = JSON.parse(dream.stdout);
      if (sessions.skipped.length > 0) throw new Error('The dream skipped sessions, so its time means nothing.');

      const name = `dream over ${megabytes} MB of transcripts, ${mix}`;
      const detail = `${dream.seconds.toFixed(1)} s against ${bare.seconds.toFixed(1)} s, ${sessions.read.length} sessions`;
      const cpu = `${dream.cpuSeconds.toFixed(1)} s against ${bare.cpuSeconds.toFixed(1)} s of processor time`;
      return [
        { name, measured: dream.seconds / bare.seconds, limit: 1.5, unit: 'x JSON.parse', detail },
        // Other work on the machine skews the clock far more than this.
        { name, measured: dream.cpuSeconds / bare.cpuSeconds, limit: 1.5, unit: 'x JSON.parse', detail: cpu },
        { name, measured: dream.peakMegabytes, limit: 300, unit: 'MB', detail: 'peak resident memory' },
      ];
    } finally {
      fs.rmSync(box.home, { recursive: true });
    }
  });
}

function timed(box, args: string[]): { seconds: number; cpuSeconds: number; peakMegabytes: number; stdout: string } {
  const start = performance.now();
  const options = { cwd: box.dir, env: box.env, encoding: 'utf8', maxBuffer: Infinity } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--import', REPORT_USAGE, ...args], options);
  if (status !== 0) throw new Error(stderr);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr.trim().split('\n').at(-1));
  return {
    seconds: (performance.now() - start) / 1000,
    cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
    peakMegabytes: maxRSS / 1024,
    stdout,
  };
}

if (path.resolve(process.argv[1] ?? '') === __filename)
  console.table(benchTranscripts(Number(process.argv[2] ?? 1024)));
