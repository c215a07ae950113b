/** Finding duplicates and contradictions among ten times the entries. Alone: `npx tsx bench/pairs.ts [entries]`. */
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { findPairs } from '../src/checks/pairs/pairs';
import { loadMemory } from '../src/memory/load';
import { sandbox } from '../test/support/sandbox';
import type { Row } from './transcripts';

const ENTRIES_PER_NOTE = 40;
const RUNS = 7;

/** Words are drawn as in prose: a few are in many entries, and most in few. */
function entries(count: number): string[] {
  const ranks = fc.sample(fc.noBias(fc.array(fc.nat(9999), { minLength: 8, maxLength: 20 })), {
    numRuns: count,
    seed: 1,
  });
  const spell = (rank: number): string => [...String(rank)].map(digit => `${'bdfgklmnpt'[Number(digit)]}o`).join('');
  const texts = ranks.map(drawn => drawn.map(at => spell(Math.floor(8000 ** (at / 10_000)))).join(' '));
  return texts.map((text, at) => `- ${at % 50 === 49 ? texts[at >> 1] : text}`);
}

function fastestMs(count: number): number {
  const lines = entries(count);
  const box = sandbox();
  for (let at = 0; at < count; at += ENTRIES_PER_NOTE) {
    box.write({ [`memory/note-${at}.md`]: lines.slice(at, at + ENTRIES_PER_NOTE).join('\n') });
  }
  const memory = loadMemory(box.project());
  fs.rmSync(box.home, { recursive: true });
  const times = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    findPairs(memory);
    return performance.now() - start;
  });
  return Math.min(...times);
}

export function benchPairs(count = 2000): Row[] {
  const [few, many] = [fastestMs(count), fastestMs(count * 10)];
  const detail = `${count} entries in ${few.toFixed(0)} ms, ${count * 10} in ${many.toFixed(0)} ms`;
  return [{ name: 'pairs among ten times the entries', measured: many / few, limit: 12, unit: 'x', detail }];
}

if (path.resolve(process.argv[1] ?? '') === __filename) console.table(benchPairs(Number(process.argv[2] ?? 2000)));
