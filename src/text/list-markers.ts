/** What stands before the words of a line of Markdown. */

export interface LineOpening {
  /** Indentation and quote marks. */
  indent: string;
  /** A bullet, or a number with its `.` or `)`, and the space after it. Empty where the line starts no list item. */
  marker: string;
  /** The marker's digits. */
  number: string;
  rest: string;
}

/** For a pattern of which a marker is one part. */
export const LIST_MARKER = String.raw`(?:[-*+]|\d{1,9}[.)])`;
const OPENING = new RegExp(String.raw`^(?<indent>[\s>]*)(?<marker>${LIST_MARKER}[ \t\u00A0]+)?`);

export function splitOpening(line: string): LineOpening {
  const { indent = '', marker = '' } = OPENING.exec(line)?.groups ?? {};
  return { indent, marker, number: marker.replace(/\D/g, ''), rest: line.slice(indent.length + marker.length) };
}

export function openingOf(line: string): string {
  const { indent, marker } = splitOpening(line);
  return indent + marker;
}

/** An item that is neither nested nor quoted. */
export function isTopLevelItem(line: string): boolean {
  const { indent, marker } = splitOpening(line);
  return indent === '' && marker !== '';
}

/** A quoted list item reads as a sentence without its marker. */
export function withoutListMarker(text: string): string {
  const trimmed = text.trimStart();
  const { indent, rest } = splitOpening(trimmed);
  return indent === '' ? rest : trimmed;
}

/** The text with the number of `step`, if both start with one. */
export function withNumberOf(step: string, text: string): string {
  const { number } = splitOpening(step);
  return number && splitOpening(text).number ? text.replace(/\d+/, number) : text;
}
