import { deadLinksIn, type DeadLink } from '../dead-links';
import { atSpan, type Claim, type Rule } from '../rule';

export const brokenLink: Rule = {
  id: 'broken-link',
  severity: 'warning',
  summary: 'A link, a file name in an index, or an import leads to no file.',
  check: snapshot => deadLinksIn(snapshot).map(describe),
};

function describe({ from, kind, span, target, meant, namesakes }: DeadLink): Claim {
  const at = atSpan(from, span);
  const missing =
    kind === 'import' ? `${target} does not exist, so this import loads nothing.` : `There is no note ${target}.`;
  if (!meant) return { ...at, message: namesakes[0] ? `${missing} The project has ${namesakes[0]}.` : missing };
  return {
    ...at,
    message: `${missing} It ${meant.certainty === 'guess' ? 'may mean' : 'probably means'} ${meant.spelling}.`,
    replacement: meant.spelling + (/#.*/.exec(span.text)?.[0] ?? ''),
    related: [{ file: meant.file, line: 1, endLine: 1 }],
  };
}
