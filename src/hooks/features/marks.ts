import { range } from '../../base/collections';
import { readText } from '../../base/files';
import { excerpt, splitLines } from '../../base/text';
import { displayPath } from '../../project/site';
import { editedFile, replacedTexts, type HookEvent } from '../events';
import type { Feature, Handle } from '../feature';
import { markedLines, marksOfFile, prepareMarks } from '../marks/lookup';

const MOST_PER_EDIT = 4;

const trailersOfLines: Handle<'PreToolUse'> = async (event, site) => {
  const file = editedFile(event);
  if (file === undefined) return undefined;
  const marks = await marksOfFile(site, file);
  if (marks.length === 0) return undefined;

  const text = (readText(file) ?? '').replaceAll('\r\n', '\n');
  const touched = touchedLines(event, text);
  const commits = new Set(markedLines(marks, text).flatMap(({ line, mark }) => (touched.has(line) ? mark.commit : [])));
  const items = marks
    .filter(({ commit }) => commits.has(commit))
    .flatMap(({ commit, date, subject, trailers }) =>
      trailers.map(({ key, text }) => ({
        text: `${key}: ${excerpt(text, 450)} (commit ${commit.slice(0, 7)}, ${date}, "${excerpt(subject, 72)}")`,
      })),
    );
  const heading = `From the commits that last touched these lines of ${displayPath(site, file)}:`;
  return { say: { heading, items, limit: MOST_PER_EDIT } };
};

/** Those that the call replaces, or, where it writes the whole file, those that it leaves out. */
function touchedLines(event: HookEvent<'PreToolUse'>, text: string): Set<number> {
  const content = event.call.writes?.find(({ replaced }) => replaced === undefined)?.text;
  if (content !== undefined) {
    const kept = new Set(splitLines(content).map(line => line.trim()));
    return new Set(splitLines(text).flatMap((line, at) => (kept.has(line.trim()) ? [] : at + 1)));
  }
  const breaksIn = (part: string): number => part.split('\n').length - 1;
  const touched = replacedTexts(event).flatMap(replaced => {
    const passage = replaced.replaceAll('\r\n', '\n').trim();
    if (passage === '') return [];
    let line = 1;
    return text
      .split(passage)
      .slice(0, -1)
      .flatMap(before => range((line += breaksIn(before)), (line += breaksIn(passage))));
  });
  return new Set(touched);
}

export const marks: Feature = {
  summary: 'Brings the Why: and Gotcha: trailers of the lines that are being edited.',
  on: {
    SessionStart: { handle: (_event, site) => prepareMarks(site) },
    PreToolUse: { actions: ['edit'], notebooks: false, handle: trailersOfLines },
  },
};
