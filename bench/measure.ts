import { spawnSync } from 'node:child_process';
import path from 'node:path';

/** One line of the result. */
export interface Row {
  name: string;
  measured: number;
  unit: 'x' | 'ms' | 'MB';
  /** The target. A row without one is for information. */
  limit?: number;
  detail?: string;
}

export interface Options {
  /** A folder that holds clones of the public repositories. */
  clones?: string;
}

export interface Place {
  dir: string;
  env: NodeJS.ProcessEnv;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(values.length - 1) >> 1] + sorted[values.length >> 1]) / 2;
}

/** A row that sets two series of times against each other. */
export function ratio(name: string, times: number[], against: number[], limit?: number): Row {
  const [own, other] = [median(times), median(against)];
  return { name, measured: own / other, unit: 'x', limit, detail: `${own.toFixed(0)} against ${other.toFixed(0)} ms` };
}

/** Runs a program from start to exit. Linters and `git grep` exit with 1 when they have done their work. */
export function timed({ dir, env }: Place, program: string, args: string[], input = '') {
  const start = performance.now();
  const run = spawnSync(program, args, { cwd: dir, env, input, maxBuffer: Infinity });
  const ms = performance.now() - start;
  if (run.status !== 0 && run.status !== 1) throw new Error(`${program} ${args.join(' ')}: ${run.error ?? run.stderr}`);
  return { ms, stdout: run.stdout.toString(), stderr: run.stderr.toString() };
}

/** The same for a Node program, which is kept off the network and reports its peak memory. */
export function timedNode(place: Place, args: string[]) {
  const run = timed(place, process.execPath, ['--require', path.join(__dirname, 'probe.cjs'), ...args]);
  return { ...run, peakMegabytes: Number(run.stderr.trim().split('\n').at(-1)) / 1024 };
}
