/** Building the packets for all of a project's memory, against its first check. Each is timed in a process of its own. */
import assert from 'node:assert/strict';
import { processSurroundings } from '../src/base/surroundings';
import { checkProject } from '../src/checks/check';
import { contextOf } from '../src/checks/verification';
import { openProject } from '../src/project/project';
import { nextTurn } from '../src/verify/conversation';
import { inOrderOfNeed, isDue, passagesOf } from '../src/verify/due';
import { limitsFor } from '../src/verify/verify';
import { CLI } from '../test/support/sandbox';
import { checkOut, inEmptyHome } from './checkouts';
import { median, ratio, timed, timedNode, type Options, type Row } from './measure';
import { corpus } from './repositories.json';

async function buildPackets(): Promise<{ ms: number; packets: number }> {
  const check = await checkProject(openProject(process.cwd(), processSurroundings()));
  const started = performance.now();
  const context = await contextOf(check);
  const notes = inOrderOfNeed(context, [...context.notes.values()]);
  const sent = new Set<string>();
  for (let packets = 0; ; packets++) {
    const waiting = passagesOf(context, notes, each => isDue(context, each) && !sent.has(each.key));
    if (waiting.length === 0) return { ms: performance.now() - started, packets };
    for (const key of (await nextTurn(context, waiting, limitsFor(context))).conversation.asked) sent.add(key);
  }
}

export function benchPackets(options: Options): Row[] {
  const rows = corpus.map(repository =>
    inEmptyHome(checkOut(repository, options), place => {
      const check = timedNode(place, [CLI, 'check', '--json']);
      const child = timed(place, process.execPath, [require.resolve('tsx/cli'), __filename]);
      const { ms, packets } = JSON.parse(child.stdout);
      assert.ok(packets > 0, `${repository.name} gave no packet`);
      return ratio(`  ${repository.name}, ${packets} packets`, [ms], [check.ms]);
    }),
  );
  const measured = median(rows.map(row => row.measured));
  return [{ name: 'all packets against a first check, median of these', measured, unit: 'x', limit: 3 }, ...rows];
}

if (require.main === module) buildPackets().then(result => console.log(JSON.stringify(result)));
