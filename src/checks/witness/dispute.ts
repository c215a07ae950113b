import type { WrittenAt } from '../../anchors/written';
import type { Evidence } from '../../edits/draft';
import type { Entry, Note } from '../../memory/types';
import type { Manifests } from '../../repo/manifests/present';
import type { Claim } from '../rule';
import type { Command } from './commands';

/** An entry that the repository can speak to. */
export interface Statement {
  note: Note;
  entry: Entry;
  commands: Command[];
}

/** Some words of an entry, on one line. */
export interface Words {
  line: number;
  column: number;
  text: string;
}

export interface Hearing {
  statements: Statement[];
  manifests: Manifests;
  writtenAt: WrittenAt;
}

/** Words that the repository shows to be false. */
export interface Dispute extends Words {
  file: string;
  entry: Entry;
  /** What is so, as a sentence. */
  fact: string;
  /** Disputes of one cause make one proposal. By default, those with the same `fact`. */
  cause?: string;
  message: string;
  evidence: Evidence[];
  /** The evidence is too weak for a warning. */
  doubtful: boolean;
  /** What makes the entry true again. Absent where no safe rewrite is known. */
  rewrites?: (Words & { replacement: string })[];
}

export function toClaim({ file, line, column, text, message, evidence, doubtful, rewrites }: Dispute): Claim {
  const own = rewrites?.find(each => each.line === line && each.column >= column && each.column < column + text.length);
  const start = (own?.column ?? 0) - column;
  const replacement = own && text.slice(0, start) + own.replacement + text.slice(start + own.text.length);
  const severity = doubtful ? 'hint' : undefined;
  return { file, line, endLine: line, column, text, message, evidence, replacement, severity };
}
