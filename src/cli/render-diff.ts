import { displayPath, type Project } from '../project/project';
import type { FileDiff } from '../state/proposal';
import { colors, plain } from './output';

const HEADER_LINES = 2;
/** A longer run of moved lines is folded, or it would push the reason for the change off the screen. */
const LONGEST_MOVE = 12;
const SHOWN_OF_MOVE = 4;
const PAINT: Record<string, (text: string) => string> = {
  '+': colors.green,
  '-': colors.red,
  '@': colors.cyan,
  '\\': colors.dim,
};

/** The diffs of one change, in colour. */
export function renderDiffs(project: Project, files: readonly FileDiff[]): string[] {
  const all = new Set(files.flatMap(linesOf));
  const isMoved = (line: string): boolean =>
    /^[+-]/.test(line) && all.has((line[0] === '+' ? '-' : '+') + line.slice(1));
  return files.flatMap(each => {
    const name = colors.underline(plain(displayPath(project, each.file)));
    const runs = runsOf(linesOf(each), line => isMoved(line) && line.charAt(0));
    return ['', each.change === 'edited' ? name : `${name} (${each.change})`, ...runs.flatMap(renderRun)];
  });
}

function linesOf({ diff }: FileDiff): string[] {
  return diff.replaceAll('\uFEFF', '').split(/\r?\n/).slice(HEADER_LINES, -1);
}

/** Neighbours with the same mark make one run. A line without a mark is a run of its own. */
function runsOf(lines: readonly string[], markOf: (line: string) => string | false): string[][] {
  const runs: string[][] = [];
  let previous: string | false = false;
  for (const line of lines) {
    const mark = markOf(line);
    if (mark && mark === previous) runs.at(-1)?.push(line);
    else runs.push([line]);
    previous = mark;
  }
  return runs;
}

function renderRun(run: string[]): string[] {
  const paint = (line: string): string => (PAINT[line.charAt(0)] ?? String)(plain(line));
  if (run.length <= LONGEST_MOVE) return run.map(paint);
  const folded = colors.dim(`… and ${run.length - SHOWN_OF_MOVE} more lines, moved word for word`);
  return [...run.slice(0, SHOWN_OF_MOVE).map(paint), folded];
}
