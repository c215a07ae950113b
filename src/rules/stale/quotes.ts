/** Entries that quote a piece of code which its file had then, letter for letter, and has no more. */
import { revisit, versionThen } from '../../anchors/past/then-and-now';
import { withoutComments } from '../../anchors/source/comments';
import { identifiersIn } from '../../anchors/source/declaration';
import { isSource, isTest } from '../../anchors/source/kinds';
import { excerpt } from '../../base/text';
import type { Span } from '../../memory/types';
import { citeCommit, momentOf } from '../../repo/history';
import { absolutePath } from '../../repo/repo';
import { atSpan, commitEvidence } from '../rule';
import { runsTask } from './manifests/commands';
import type { Outdated } from './outdated';
import { changeThatEnded, namedFiles, settingsFiles, type ValueSearch } from './search';

/** A name that is given something, or a command with an option. Anything shorter could stand anywhere. */
const PIECE_OF_CODE = /^(?=.{12,200}$)(?:[\w.-][^=:]{0,60}(?:=|: )\s?["'{\d]|[a-z][\w-]{0,30} .{0,100}(?<= )--?[a-z])/i;

/** Spacing, quote style and closing punctuation are a formatter's business. */
const unformatted = (code: string): string => code.replace(/[\s;,'"`]/g, '');

const isQuotedCode = ({ kind, text }: Span): boolean => kind === 'code' && PIECE_OF_CODE.test(text) && !runsTask(text);

export async function findOldQuotes(search: ValueSearch): Promise<Outdated[]> {
  const { tree, repo, entries, filesWith, writtenAt } = search;
  const [named, settings] = [namedFiles(search), settingsFiles(repo)];
  const quotes = entries
    .filter(({ kind }) => kind !== 'code')
    .flatMap(entry => entry.spans.filter(isQuotedCode).map(span => ({ entry, at: atSpan(entry, span) })));
  const questions = quotes.flatMap(({ entry, at }) => {
    const paths = [...new Set([...named(entry), ...settings, ...identifiersIn(at.text).flatMap(filesWith)])];
    return paths.flatMap(path => {
      const then = versionThen(repo, absolutePath(repo, path), writtenAt(at));
      return then && isSource(path) && !isTest(path) ? { then, subject: unformatted(at.text), at, paths } : [];
    });
  });
  const gone = await revisit(tree, 'quotes', questions, (before, now, { subject, then }) => {
    const wasCode = unformatted(withoutComments(before, then.path)).includes(subject);
    return wasCode && !unformatted(now).includes(subject) ? true : undefined;
  });

  const found = new Map<object, Outdated>();
  for (const { then, subject, at, paths } of gone.keys()) {
    if (found.has(at) || paths.some(path => unformatted(tree.text(path)).includes(subject))) continue;
    const commit = (await changeThatEnded(repo, then, text => unformatted(text).includes(subject)))?.commit;
    if (!commit) continue;
    found.set(at, {
      rule: 'stale-value',
      ...at,
      fact: `${then.path} had "${excerpt(at.text)}" until ${citeCommit(commit)}.`,
      evidence: commitEvidence(commit),
      premises: [{ path: then.path, text: at.text }],
      change: momentOf(commit),
      cause: commit.id,
    });
  }
  return [...found.values()];
}
