import { range, sum } from '../../base/collections';
import type { Change } from '../../edits/draft';
import { countedLines } from '../../memory/parse/counted-lines';
import type { Budget, Lines, Note } from '../../memory/types';

/** Some room is left, so that the next few notes do not break the budget again. */
const TARGET = 0.8;

/** What an index would use of its budget after some changes. */
export class Gauge {
  private lines: number;
  private size: number;
  private readonly sizes: Map<number, number>;
  private readonly lineEnd: number;

  constructor(
    private readonly index: { note: Note; budget: Budget },
    changes: readonly Change[] = [],
  ) {
    ({ lines: this.lines, size: this.size } = index.budget);
    this.sizes = new Map(countedLines(index.note.text).map(({ line, text }) => [line, text.length + 1]));
    this.lineEnd = index.note.text.includes('\r\n') ? 2 : 1;
    this.apply(changes);
  }

  get usage(): Budget {
    return { ...this.index.budget, lines: this.lines, size: this.size };
  }

  get excessSize(): number {
    return this.size - this.index.budget.maxSize * TARGET;
  }

  get excessLines(): number {
    return this.lines - this.index.budget.maxLines * TARGET;
  }

  get isOnTarget(): boolean {
    return this.excessLines <= 0 && this.excessSize <= 0;
  }

  apply(changes: readonly Change[]): void {
    for (const change of changes) {
      if (change.file !== this.index.note.file || change.op === 'remove') continue;
      const gone = change.op === 'replace' ? this.weigh(change) : { lines: 0, size: 0 };
      this.lines += change.lines.length - gone.lines;
      this.size += sum(change.lines.map(text => text.length + this.lineEnd)) - gone.size;
    }
  }

  weigh({ line, endLine }: Lines): { lines: number; size: number } {
    const sizes = range(line, endLine).flatMap(at => this.sizes.get(at) ?? []);
    return { lines: sizes.length, size: sum(sizes) };
  }
}
