/** A whole model-free dream over generated transcripts, against parsing every line of them and doing nothing else. */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { CLI, sandbox } from '../test/support/sandbox';
import { agent, failed, person, ran, tool, writeSession } from '../test/support/transcripts';
import { ratio, timedNode, type Row } from './measure';

const MEGABYTES = 1024;
const ROUNDS = 3;

const BARE_PARSE = `
  const fs = require('node:fs'), readline = require('node:readline');
  (async () => {
    for (const name of fs.readdirSync(process.argv[1])) {
      const input = fs.createReadStream(process.argv[1] + '/' + name);
      for await (const line of readline.createInterface({ input })) JSON.parse(line);
    }
  })();`;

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

export function benchTranscripts(): Row[] {
  return Object.entries(MIXES).flatMap(([mix, turnOf]): Row[] => {
    const box = sandbox();
    try {
      box.commit('2026-11-01', { 'CLAUDE.md': '- Prices are in cents.\n' });
      for (let bytes = 0, session = 0; bytes < MEGABYTES * 2 ** 20; session++) {
        const turns = Array.from({ length: TURNS_PER_SESSION }, (_, at) => turnOf(session * TURNS_PER_SESSION + at));
        const steps = [...turns.flat(), ...useOfMemory(box, session)];
        bytes += fs.statSync(writeSession(box, `session-${session}`, steps)).size;
      }
      const rounds = Array.from({ length: ROUNDS }, () => round(box));
      const [dreams, bare] = [rounds.map(each => each.dream.ms), rounds.map(each => each.bare.ms)];
      const peak = Math.max(...rounds.map(each => each.dream.peakMegabytes));
      return [
        ratio(`dream over 1 GB, ${mix}, against JSON.parse`, dreams, bare, 1.5),
        { name: 'its peak memory', measured: peak, unit: 'MB', limit: 300 },
      ];
    } finally {
      fs.rmSync(box.home, { recursive: true });
    }
  });
}

function round(box) {
  fs.rmSync(box.env.NIGHTJAR_HOME, { recursive: true, force: true });
  const bare = timedNode(box, ['-e', BARE_PARSE, box.transcriptDir]);
  const dream = timedNode(box, [CLI, 'dream', '--json']);
  const sessions = fs.readdirSync(box.transcriptDir).filter(name => name.endsWith('.jsonl'));
  assert.equal(JSON.parse(dream.stdout).sessions.read.length, sessions.length);
  return { bare, dream };
}
