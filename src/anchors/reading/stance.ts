/** Reads an entry as a person would: whether it claims that something is so now. */
import { rememberingEach } from '../../base/collections';
import { holds } from '../../memory/places';
import type { Entry, Lines, Note, Section, Span } from '../../memory/types';
import * as cues from './cues';

/**
 * `removed` tells of a removal or a rename; `past` only looks back. `elsewhere` is about another repository or branch.
 * Only `present` is a claim about the project as it is.
 */
export type Stance = 'present' | 'removed' | 'past' | 'negated' | 'planned' | 'example' | 'elsewhere';

type Position = Pick<Span, 'line' | 'column' | 'text'>;

/** A cue further from a name than this is not about it. It also keeps very long lines cheap. */
const REACH = 240;
const BANNER_ENTRIES = 2;
const SENTENCE_END = /(?<!\be\.g|\bi\.e|\bvs|\betc)[.!?][*_)]{0,3}\s|[。！？]/g;

/** What the note's banner, the headings and the list that it is in make of an entry, before its own words. */
export function contextStance(note: Note, entry: Entry): Stance {
  const frames = framesOf(note);
  if (frames.disowned.some(range => holds(range, entry))) return 'removed';
  const sections = note.sections.filter(section => section.line < entry.line && entry.line <= section.endLine);
  if (sections.some(isStruck)) return 'removed';

  const labels = [...sections.map(section => proseOf(section.spans)), frames.leadIns.get(entry) ?? ''];
  if (labels.some(label => cues.PAST_HEADING.test(label) || cues.LOG_HEADING.test(label))) return 'past';
  if (cues.LOG_FILE.test(note.file)) return 'past';
  if (labels.some(label => cues.PLAN_HEADING.test(label))) return 'planned';
  return cues.EXAMPLE_HEADING.test(labels.at(-2) ?? '') ? 'example' : 'present';
}

/** The stance of an entry as a whole. One with several sentences is `present` only if all of them are. */
export function entryStance(note: Note, entry: Entry): Stance {
  if (isStruck(entry)) return 'removed';
  const own = sentenceStance(proseOf(entry.spans));
  return own === 'present' ? contextStance(note, entry) : own;
}

/** For an entry or a heading, gives the stance towards the words at any position in it, from their own sentence. */
export function stanceReader(note: Note, block: Entry | Section): (position: Position) => Stance {
  const context = 'kind' in block ? contextStance(note, block) : headingStance(block);
  const { text, offsetOf } = maskedText(block.spans);
  const turnsAwayAt = text.search(cues.OTHER_REPOSITORY);
  return position => {
    if (context === 'removed' || spanAt(block.spans, position)?.struck) return 'removed';
    const start = offsetOf(position);
    const end = start + (spanAt(block.spans, position)?.kind === 'text' ? position.text.length : 1);
    const before =
      text
        .slice(Math.max(0, start - REACH), start)
        .split(SENTENCE_END)
        .at(-1) ?? '';
    const after = text.slice(end, end + REACH).split(SENTENCE_END)[0] ?? '';
    const own = nameStance(before, after);
    if (own !== 'present') return own;
    if (position.text.includes('/') && cues.ARROW_AFTER.test(after) && /^\W*§/.test(after)) return 'past';
    return turnsAwayAt >= 0 && turnsAwayAt < start ? 'elsewhere' : context;
  };
}

function nameStance(before: string, after: string): Stance {
  if (cues.SUCCESSOR_BEFORE.test(before)) return 'present';
  if (cues.NEGATED_BEFORE.test(before) || cues.NEGATED_AFTER.test(after)) return 'negated';
  if (cues.PREDECESSOR_BEFORE.test(before)) return 'removed';
  // "`plan.md` — the old plan (step 2 was dropped)" says what is in the file, not what became of it.
  if (before.trim() === '' && cues.GLOSS_AFTER.test(after) && !cues.TELLS_OF_REMOVAL.test(after.replace(/\(.*/, ''))) {
    return 'present';
  }
  if (cues.ASKS_FOR_REMOVAL.test(before)) return 'planned';
  const sentence = sentenceStance(`${before}§${after}`);
  if (sentence !== 'present') return sentence;
  if (cues.EXAMPLE_BEFORE.test(before.slice(before.lastIndexOf(')') + 1))) return 'example';
  return cues.CREATED_BEFORE.test(before) ? 'planned' : 'present';
}

function sentenceStance(sentence: string): Stance {
  if (cues.TELLS_OF_REMOVAL.test(sentence)) return 'removed';
  if (cues.SPEAKS_OF_PAST.test(sentence)) return 'past';
  if (cues.ELSEWHERE.test(sentence)) return 'elsewhere';
  return cues.PLANNED.test(sentence) || /^\[ \]/.test(sentence) ? 'planned' : 'present';
}

function headingStance(section: Section): Stance {
  return cues.PAST_HEADING.test(proseOf(section.spans)) ? 'past' : 'present';
}

function isStruck({ spans }: Entry | Section): boolean {
  return spans[0]?.struck ?? false;
}

function spanAt(spans: readonly Span[], { line, column }: Position): Span | undefined {
  return spans.findLast(span => span.line === line && span.column <= column);
}

const proseOf = (spans: readonly Span[]): string => maskedText(spans).text;

/** The words with `§` for each piece of code, so that a function named `removed` is no cue. */
function maskedText(spans: readonly Span[]): { text: string; offsetOf: (position: Position) => number } {
  const starts = new Map<Span, number>();
  let text = '';
  let last: Span | undefined;
  for (const span of spans) {
    // Table cells and wrapped lines have nothing between their spans.
    if (last && (last.line !== span.line || (last.kind === 'text' && span.kind === 'text'))) text += ' ';
    starts.set(span, text.length);
    text += span.kind === 'text' ? span.text : '§';
    last = span;
  }
  const offsetOf = (position: Position): number => {
    const span = spanAt(spans, position);
    return span ? (starts.get(span) ?? 0) + (span.kind === 'text' ? position.column - span.column : 0) : 0;
  };
  return { text, offsetOf };
}

interface Frames {
  /** The ranges that a banner disowns. */
  disowned: Lines[];
  /** For an item, row or code block: the parent item, or the line ending in a colon, that introduces it. */
  leadIns: Map<Entry, string>;
}

const framesOf = rememberingEach((note: Note): Frames => ({
  disowned: disownedRanges(note),
  leadIns: leadInsOf(note),
}));

function disownedRanges({ entries, sections, lines, frontMatter }: Note): Frames['disowned'] {
  const isBanner = (entry: Entry): boolean => entry.kind === 'paragraph' && cues.BANNER.test(proseOf(entry.spans));
  const whole = { line: 1, endLine: lines.length };
  const description = frontMatter?.data.description;
  if (typeof description === 'string' && cues.BANNER.test(description)) return [whole];
  return entries.flatMap((entry, index) => {
    if (!isBanner(entry)) return [];
    const section = sections.findLast(each => each.line < entry.line);
    const above = entries.slice(Math.max(0, index - BANNER_ENTRIES), index);
    if (above.filter(other => other.line > (section?.line ?? 0)).length >= BANNER_ENTRIES) return [];
    return [section ?? whole];
  });
}

function leadInsOf({ entries }: Note): Map<Entry, string> {
  const leadIns = new Map<Entry, string>();
  const introductions = new Map<number, string>();
  let paragraph: Entry | undefined;
  for (const entry of entries) {
    const lastSentence = proseOf(entry.spans).split(SENTENCE_END).at(-1)?.trim() ?? '';
    if (/[:：]$/.test(lastSentence)) introductions.set(entry.line, lastSentence.slice(-REACH));
    if (entry.kind === 'paragraph') paragraph = entry;
    else {
      const above = paragraph?.headings.at(-1) === entry.headings.at(-1) ? paragraph?.line : undefined;
      leadIns.set(
        entry,
        `${introductions.get(entry.parentLine ?? above ?? 0) ?? ''} ${entry.columns?.join(' ') ?? ''}`,
      );
    }
  }
  return leadIns;
}
