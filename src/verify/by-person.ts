/** "Still true": a person's verdict. It is pinned to the code that they are likely to have looked at. */
import { relativePosix } from '../base/paths';
import { MASK } from '../base/secrets';
import { holds } from '../memory/places';
import { rowsOf, type Citation } from './citations';
import { record, stamped, type Context } from './context';
import { citeRows } from './gate/proofs';
import type { Statement } from './statements';

/** `except` are the keys of doubts that are settled in another way. */
export async function recordStillTrue(
  context: Context,
  statements: readonly Statement[],
  except: readonly string[],
): Promise<void> {
  const evidence = (await Promise.all(statements.map(each => pinsOf(context, each)))).flat();
  const verdict = stamped(context, statements, { verdict: 'holds', why: 'You found it still true.', evidence });
  await record(context, [{ ...verdict, by: 'person', doubts: verdict.doubts.filter(key => !except.includes(key)) }]);
}

/** What the verdict before it cited, and the lines that the entry's names lead to. */
async function pinsOf({ snapshot, code, verdicts }: Context, statement: Statement): Promise<Citation[]> {
  const pins = [...(verdicts.of(statement)?.stored.evidence ?? [])];
  for (const { target, ...anchor } of snapshot.anchors) {
    if (!target || anchor.file !== statement.file || !holds(statement, anchor)) continue;
    const path = relativePosix(snapshot.project.checkout, target.file);
    const lines = code.isCode(path) ? await code.lines(path) : [];
    const row = rowsOf(lines).find(({ line, text }) => line === target.line && !text.includes(MASK));
    if (row) pins.push(citeRows(path, lines, [row]));
  }
  return pins;
}
