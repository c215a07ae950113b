import path from 'node:path';
import { withoutListMarker } from '../../app/data';
import type { Evidence } from '../../app/types';
import { commandLink, dotted, escapeMarkdown } from '../ui/text';
import type { Listed } from './reviewer';

/** A hover does not scroll far. A thread has all. */
const QUOTES_IN_A_HOVER = 5;

/** The evidence, as paragraphs of Markdown. Each part has its own. */
export function groundsOf(
  { folder, proposal: { evidence, parts } }: Listed,
  { linked }: { linked: boolean },
): string[] {
  function quoted(item: Evidence): string {
    const { file, line, commit, session } = item;
    if (!linked) return escapeMarkdown(withSource(item));
    const link = (label: string, target: Omit<Evidence, 'quote'>): string =>
      commandLink(label, 'nightjar.openEvidence', folder.id, target);
    const [quote, place] = [withoutListMarker(item.quote), sourceOf({ ...item, commit: undefined })];
    const canOpen = session !== undefined || (file !== undefined && path.isAbsolute(file));
    // A quote that is only its file's name is the link itself.
    const words = canOpen
      ? dotted(place && escapeMarkdown(quote), link(place || quote, { file, line, session }))
      : escapeMarkdown(dotted(quote, place));
    return dotted(words, commit && link(commit.slice(0, 7), { commit }));
  }
  const quotesOf = (items: Evidence[]): string[] =>
    items.slice(0, linked ? undefined : QUOTES_IN_A_HOVER).map(item => `> ${quoted(item)}`);
  return (
    parts?.flatMap((part, at) => [`**${at + 1}.** ${escapeMarkdown(part.label)}`, ...quotesOf(part.evidence)]) ??
    quotesOf(evidence)
  );
}

export const withSource = (item: Evidence): string => dotted(withoutListMarker(item.quote), sourceOf(item));

function sourceOf({ quote, file, line, commit, session }: Evidence): string {
  // A transcript's file name says no more than its session does.
  const place = session === undefined && file && [path.basename(file), line].filter(Boolean).join(':');
  return dotted(place !== quote && place, commit?.slice(0, 7), session && `session ${session.slice(0, 8)}`);
}
