/** Which lines of a file count towards an agent's limits. */
import { isFrontMatterMark } from '../kinds';
import { linesOf, tokenize } from './markdown';

interface CountedLine {
  line: number;
  text: string;
}

/** The lines that the agent keeps of a file: no front matter, no block comments, no blank space at either end. */
export function countedLines(text: string): CountedLine[] {
  const source = text.replace(/^\uFEFF/, '').split('\n');

  const frontMatterEnd = isFrontMatterMark(source[0])
    ? source.findIndex((line, index) => index > 0 && isFrontMatterMark(line)) + 1
    : 0;
  const body = source.map((line, index) => ({ line: index + 1, text: line })).slice(frontMatterEnd);
  return trimEnds(text.includes('<!--') ? withoutComments(body) : body);
}

export function joinLines(lines: readonly CountedLine[]): string {
  return lines.map(({ text }) => text).join('\n');
}

function withoutComments(lines: CountedLine[]): CountedLine[] {
  const comments = tokenize(lines.map(({ text }) => text.replace(/\r$/, '')))
    .filter(token => token.type === 'comment' && token.level === 0)
    .map(linesOf);
  if (comments.length === 0) return lines;

  const kept: (CountedLine | undefined)[] = lines.map(({ line, text }) => ({ line, text: text.replace(/\r$/, '') }));
  for (const { line, endLine } of comments) {
    const last = kept[endLine - 1];
    const rest = last?.text.slice(last.text.indexOf('-->') + 3).replace(/<!--.{0,2000}?-->/g, '') ?? '';
    kept.fill(undefined, line - 1, endLine);
    if (last && rest.trim()) kept[endLine - 1] = { line: last.line, text: rest };
    else for (let next = endLine; kept[next]?.text.trim() === ''; next++) kept[next] = undefined;
  }
  return kept.filter(line => line !== undefined);
}

function trimEnds(lines: CountedLine[]): CountedLine[] {
  const hasText = ({ text }: CountedLine): boolean => text.trim() !== '';
  const inner = lines.slice(Math.max(lines.findIndex(hasText), 0), lines.findLastIndex(hasText) + 1);
  return inner.map(({ line, text }, index) => {
    const started = index === 0 ? text.trimStart() : text;
    return { line, text: index === inner.length - 1 ? started.trimEnd() : started };
  });
}
