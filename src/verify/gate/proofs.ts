/** Checks each citation of a reader against the repository. */
import { NightjarError } from '../../base/errors';
import { MASK } from '../../base/secrets';
import { collapsed, excerpt } from '../../base/text';
import { overlap } from '../../memory/places';
import type { Note, Place } from '../../memory/types';
import { words } from '../../text/words';
import {
  asWholeWords,
  childrenOf,
  longestWord,
  placesOf,
  rowsOf,
  whereItStands,
  type Citation,
  type CitedLines,
  type Row,
  type Sources,
} from '../citations';
import type { Proof } from '../reply';
import type { TrackedCode } from '../tracked-code';

/** Its message is the reason, as both the report and the reader get it. */
export class Unproven extends NightjarError {}

export interface Proven {
  citation: Citation;
  /** All that it shows, from which a rewrite may take names and numbers. */
  shows: string;
  /** The note that it quotes, if it does. */
  note?: Note;
}

const SHORTEST_COMMIT = 7;
/** In characters, of the whole lines that a quote touches. */
const LONGEST_CITATION = 4000;

/** `judged` are the lines that the verdict is about. `candidates` may hold what is called absent. */
export async function prove(
  sources: Sources,
  proof: Proof,
  judged: Place,
  candidates: readonly string[],
): Promise<Proven> {
  if ('quote' in proof) return proveQuote(sources, proof, judged);
  if ('commit' in proof) return proveCommit(sources.code, proof.commit.trim().toLowerCase());
  if ('exists' in proof) return proveExists(sources, proof.exists, judged);
  return proveAbsent(sources.code, proof, candidates);
}

/** The files that `prove` needs for these. */
export function candidatesFor(code: TrackedCode, proofs: readonly Proof[]): Promise<string[]> {
  const texts = proofs.flatMap(proof => ('absent' in proof && isText(proof.absent) ? longestWord(proof.absent) : []));
  return code.candidatesFor([...new Set(texts)]);
}

const isText = (text: string): boolean => /[\p{L}\p{N}]/u.test(text) && !/[\0\n\r]/.test(text) && !text.includes(MASK);
const quoted = (text: string): string => JSON.stringify(excerpt(text, 120));

async function proveQuote(
  sources: Sources,
  { file, quote }: { file: string; quote: string },
  judged: Place,
): Promise<Proven> {
  const { code, notes } = sources;
  const path = notes.has(file) ? file : (code.resolve(file) ?? file);
  const note = notes.get(path);
  const refusal = note ? undefined : code.whyWithheld(path);
  if (refusal !== undefined) throw new Unproven(`${quoted(file)} ${refusal}.`);
  if (!note && code.isNote(path)) throw new Unproven(`${quoted(file)} is memory that was not shown.`);
  const wanted = collapsed(quote);
  if (!isText(wanted)) throw new Unproven(`The quote ${quoted(quote)} has no word, or has a masked secret.`);

  const lines = note?.lines ?? (await code.lines(path));
  const found = rowsWith(rowsOf(lines), wanted);
  const isJudged = (rows: Row[]): boolean =>
    note?.file === judged.file && rows.some(({ line }) => overlap(judged, { line, endLine: line }));
  const others = found.filter(rows => !isJudged(rows));
  const rows = others.find(each => each.map(({ text }) => text).join(' ') === wanted) ?? others[0];
  if (!rows && found.length > 0) throw new Unproven('It quotes the entry itself, and a note is not its own evidence.');
  if (!rows) throw new Unproven(`${quoted(quote)} does not stand in ${path}.${note ? '' : closest(lines, wanted)}`);
  const citation = citeRows(path, lines, rows);
  if (citation.quote.includes(MASK)) throw new Unproven(`${path}:${rows[0]?.line ?? 0} holds a secret. Cite another.`);
  if (citation.quote.length > LONGEST_CITATION) throw new Unproven(`The lines cited in ${path} are too long.`);
  return { citation, shows: [path, ...rows.map(({ line }) => line), citation.quote].join('\n'), note };
}

export function citeRows(file: string, lines: readonly string[], rows: readonly Row[]): CitedLines {
  const quote = rows.map(({ text }) => text).join('\n');
  return { file, quote, times: placesOf(lines, quote).length };
}

/** For each place where the text stands, the rows that it touches. It may run over line ends. */
function rowsWith(rows: readonly Row[], text: string): Row[][] {
  let next = 0;
  const starts = rows.map(row => (next += row.text.length + 1) - row.text.length - 1);
  const whole = rows.map(row => row.text).join(' ');
  return [...whole.matchAll(asWholeWords(text))].slice(0, 20).map(({ index }) =>
    rows.slice(
      starts.findLastIndex(start => start <= index),
      starts.findLastIndex(start => start < index + text.length) + 1,
    ),
  );
}

/** So that a reader who has misquoted can mend it without a look-up. */
function closest(lines: readonly string[], text: string): string {
  const wanted = new Set(words(text));
  const scored = rowsOf(lines).map(row => ({
    ...row,
    score: new Set(words(row.text).filter(w => wanted.has(w))).size,
  }));
  const best = scored.reduce((a, b) => (b.score > a.score ? b : a), { line: 0, text: '', score: wanted.size / 2 });
  return best.line > 0 ? ` Its line ${best.line} reads ${JSON.stringify(excerpt(best.text, 200))}.` : '';
}

function proveCommit(code: TrackedCode, id: string): Proven {
  const found = id.length < SHORTEST_COMMIT ? [] : code.repo.history.commits.filter(each => each.id.startsWith(id));
  const [commit] = found;
  if (!commit || found.length > 1) throw new Unproven(`${quoted(id)} is not a commit of this branch.`);
  const paths = commit.changes.map(({ path }) => path);
  if (paths.length > 0 && paths.every(path => code.isNote(path)))
    throw new Unproven(`Commit ${id} changed only memory, and a note is not its own evidence.`);
  return { citation: { commit: commit.id }, shows: [commit.id, id, commit.date, commit.subject, ...paths].join('\n') };
}

function proveExists({ code, notes }: Sources, spelt: string, judged: Place): Proven {
  const path = code.resolve(spelt);
  if (!path) throw new Unproven(`${quoted(spelt)} is not the path of one tracked file or folder.`);
  if (notes.get(path)?.file === judged.file) throw new Unproven('It cites its own note, which is no evidence.');
  if (code.files.hasFile(path))
    return { citation: { exists: path }, shows: `${path}\n${code.isCode(path) ? code.rawLines(path).length : ''}` };
  const children = childrenOf(code.files, path);
  const shows = [children.length, code.files.below(path).length, ...children.map(child => `${path}/${child}`)].join(
    '\n',
  );
  return { citation: { exists: path, children: children.length }, shows };
}

function proveAbsent(code: TrackedCode, proof: { absent: string; in?: string }, candidates: readonly string[]): Proven {
  const absent = proof.absent.trim();
  if (!isText(absent)) throw new Unproven(`What is called absent, ${quoted(absent)}, is not one line of words.`);
  const within = code.resolve(proof.in ?? '');
  if (within === undefined) throw new Unproven(`${quoted(proof.in ?? '')} is not one tracked file or folder.`);
  if (code.files.hasFile(within) && !code.isCode(within))
    throw new Unproven(`${within} ${code.whyWithheld(within) ?? 'is memory, and a note is no evidence'}.`);
  const citation = { absent, in: within || undefined };
  const found = whereItStands(code, citation, candidates);
  if (!found) return { citation, shows: `${absent}\n${within}` };
  const mayTell = found.line === undefined ? code.files.has(found.path) : code.isCode(found.path);
  const where = found.line === undefined ? `${found.path} exists` : `it stands in ${found.path}:${found.line}`;
  throw new Unproven(`${quoted(absent)} is not ${mayTell ? `absent: ${where}` : 'known to be absent'}.`);
}
