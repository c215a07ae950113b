/** `npm run bench -- [NAME…] [--clones DIR]`. Exits with 1 if a target is missed. See docs/performance.md. */
import os from 'node:os';
import { parseArgs } from 'node:util';
import { benchCorpus } from './corpus';
import { benchEditor } from './editor';
import { benchHooks } from './hooks';
import type { Options, Row } from './measure';
import { benchPackets } from './packets';
import { benchPairs } from './pairs';
import { benchScale } from './scale';
import { benchTranscripts } from './transcripts';

const BENCHMARKS: Record<string, (options: Options) => Row[] | Promise<Row[]>> = {
  corpus: benchCorpus,
  scale: benchScale,
  packets: benchPackets,
  pairs: benchPairs,
  hooks: benchHooks,
  transcripts: benchTranscripts,
  editor: benchEditor,
};

const holds = ({ measured, limit = Infinity }: Row): boolean => measured <= limit;

function render(row: Row): string {
  const { name, measured, unit, limit, detail = '' } = row;
  const figure = unit === 'x' ? `${measured.toFixed(2)}x` : `${measured.toFixed(0)} ${unit}`;
  const target =
    limit === undefined ? '' : `${holds(row) ? 'within' : 'MISSES'} ${limit}${unit === 'x' ? '' : ' '}${unit}`;
  return `  ${name.padEnd(58)} ${figure.padStart(7)}  ${target.padEnd(14)} ${detail}`.trimEnd();
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { clones: { type: 'string' } } });
  const known = Object.keys(BENCHMARKS);
  const unknown = positionals.find(name => !known.includes(name));
  if (unknown) throw new Error(`There is no benchmark "${unknown}". There are: ${known.join(', ')}.`);

  console.log(`${os.availableParallelism()} cores of ${os.cpus()[0]?.model}, Node ${process.version}`);
  for (const name of positionals.length > 0 ? positionals : known) {
    console.log(`\n${name} (load ${os.loadavg()[0].toFixed(1)})`);
    const rows = await BENCHMARKS[name](values);
    console.log(rows.map(render).join('\n'));
    if (!rows.every(holds)) process.exitCode = 1;
  }
}

main().catch(error => {
  console.error(error.message);
  process.exitCode = 2;
});
