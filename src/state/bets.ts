/** The agent's predictions of its test runs. One file a day, so that old ones can go without a rewrite. */
import path from 'node:path';
import { listFolder } from '../base/files';
import type { Site } from '../project/project';
import { appendRecord, readRecords, sweep, type RecordFile } from '../project/records';

export const COLOURS = ['green', 'red'] as const;
export type Colour = (typeof COLOURS)[number];

export interface Prediction {
  predicted: Colour;
  why?: string;
}

export interface Result {
  session: string;
  /** The start of the command line as it was typed, and the test run in it. */
  command: string;
  run: string;
  /** Absent where neither the exit status nor the output tells. */
  actual?: Colour;
}

/** A bet that has only been placed has no `result`. */
type Entry = Prediction & { at: string; checkout: string; result?: Result };
export type SettledBet = Entry & { result: Result };

export interface Calibration {
  /** How many runs there were of each prediction, by how they went. */
  predicted: Record<Colour, Record<Colour, number>>;
  /** Red is predicted often, and is wrong more often than right. */
  defensive: boolean;
}

const FOLDER = 'hooks/bets';
const KEPT_DAYS = 90;
const OPEN_MS = 10 * 60_000;
const FEWEST_TO_JUDGE = 5;

const fileOf = (name: string): RecordFile<Entry> => ({ name: `${FOLDER}/${name}`, version: 1 });

/** Without a result it places a bet. With one it settles the open bet, too. */
export function recordBet(site: Site, { predicted, why }: Prediction, result?: Result): void {
  const at = site.surroundings.now().toISOString();
  appendRecord(site, fileOf(`${at.slice(0, 10)}.jsonl`), { at, checkout: site.checkout, predicted, why, result });
  sweep(site, FOLDER, KEPT_DAYS);
}

/** The bet that was placed in this checkout a moment ago, if no run has used it. */
export function openBet(site: Site): Prediction | undefined {
  const last = entries(site, 2).findLast(({ checkout }) => checkout === site.checkout);
  const isOpen = last && !last.result && site.surroundings.now().getTime() - Date.parse(last.at) < OPEN_MS;
  return isOpen ? last : undefined;
}

/** Oldest first. */
export function settledBets(site: Site): SettledBet[] {
  return entries(site, Infinity).filter((entry): entry is SettledBet => entry.result?.actual !== undefined);
}

export function isSurprise({ predicted, result }: SettledBet): boolean {
  return predicted !== result.actual;
}

export function calibrationOf(bets: readonly SettledBet[]): Calibration {
  const tally = (colour: Colour): Record<Colour, number> => {
    const actuals = bets.filter(({ predicted }) => predicted === colour).map(({ result }) => result.actual);
    const green = actuals.filter(actual => actual === 'green').length;
    return { green, red: actuals.length - green };
  };
  const [green, red] = [tally('green'), tally('red')];
  return { predicted: { green, red }, defensive: red.green + red.red >= FEWEST_TO_JUDGE && red.green > red.red };
}

function entries(site: Site, days: number): Entry[] {
  const files = listFolder(path.join(site.stateDir, FOLDER)).slice(-days);
  return files.flatMap(({ name }) => readRecords(site, fileOf(name)));
}
