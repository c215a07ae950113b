/** Entries that the repository speaks against: rewritten where that is safe, else archived, else asked about. */
import { groupBy, uniqueBy } from '../../base/collections';
import { excerpt } from '../../base/text';
import type { Finding } from '../../checks/rule';
import { noteAt, type Snapshot } from '../../checks/snapshot';
import { commandsIn } from '../../checks/witness/commands';
import type { Dispute } from '../../checks/witness/dispute';
import { ANSWER, type Change, type Draft } from '../../edits/draft';
import { isCommentary } from '../../memory/kinds';
import type { Entry, Lines, Note } from '../../memory/types';
import { archiveEntry, archiveLines, archiveNote, harmOfFalse, openingOf, quoteLine } from './changes';
import type { Planner } from './planner';
import { rewriteWords, withoutListItem, withSubjects } from './words';

type Flagged = Dispute & { finding: Finding };
type Group = [Flagged, ...Flagged[]];

/** Beyond this many words besides the disputed ones, an entry says other things too. */
const FEW_WORDS = 10;
const MOST_FACTS = 3;

export const planDisputes: Planner = (snapshot, findings) => {
  const { staleCommands, contradictions } = snapshot.testimony;
  const flagged = [
    ...withSubjects(findings, 'stale-command', staleCommands),
    ...withSubjects(findings, 'contradiction', contradictions),
  ].filter(dispute => noteAt(snapshot, dispute).note.writable);
  return [...groupBy(flagged, ({ fact, cause = fact }) => cause).values()].flatMap(cause => planCause(snapshot, cause));
};

function planCause(snapshot: Snapshot, cause: Group): Draft[] {
  const remedies = groupBy(cause, dispute => {
    if (dispute.rewrites) return 'rewrite';
    return saysNothingElse(dispute) ? 'archive' : `ask ${dispute.line} ${dispute.file}`;
  });
  return [...remedies].map(([remedy, group]) => {
    if (remedy === 'rewrite') return rewriteAll(snapshot, group);
    return remedy === 'archive' ? archiveAll(snapshot, group) : ask(snapshot, group);
  });
}

function saysNothingElse({ entry, line, text }: Dispute): boolean {
  const commands = commandsIn(entry).filter(command => entry.kind !== 'code' || command.line === line);
  const hasOtherCommand = commands.some(command => !text.includes(command.text) && command.args.length > 0);
  if (hasOtherCommand) return false;
  if (entry.kind === 'code') return !entry.spans.some(span => span.line === line && span.text.endsWith('\\'));
  if (entry.blockEndLine !== entry.endLine) return false;
  // In a list of commands, what follows one describes it.
  const describesCommand = commands.length === 1 && entry.text.startsWith(text);
  if (describesCommand && /^ ?[—–:|-] /.test(entry.text.slice(text.length))) return true;
  const rest = entry.text.replace(text, '').trim();
  const isList = /[,;]|[.!?] \S| and /.test(rest);
  return !isList && rest.split(/\s+/).length <= FEW_WORDS;
}

function rewriteAll(snapshot: Snapshot, group: Group): Draft {
  const changes = [...groupBy(group, ({ file }) => file).values()].flatMap(inNote =>
    rewriteWords(
      noteAt(snapshot, inNote[0]).note,
      inNote.flatMap(({ rewrites = [] }) => rewrites),
    ),
  );
  const isRename = group[0].finding.rule === 'stale-command';
  const from = group[0].text;
  const to = group[0].finding.replacement ?? '';
  return {
    ...common(snapshot, group),
    kind: isRename ? 'rename-command' : 'follow-repository',
    title: `Change "${excerpt(from, 40)}" to "${excerpt(to, 40)}"${others(group)}`,
    // A renamed script is a moved anchor. Anything else is a contradiction, which a person accepts by name.
    bulk: isRename && group.every(({ doubtful }) => !doubtful),
    changes,
  };
}

function archiveAll(snapshot: Snapshot, group: Group): Draft {
  return {
    ...common(snapshot, group),
    kind: 'archive-outdated',
    title: `Archive "${excerpt(group[0].text, 60)}"${others(group)}`,
    changes: archive(snapshot, group),
  };
}

function ask(snapshot: Snapshot, group: Group): Draft {
  const [{ file, line, entry, text, fact }] = group;
  const { note } = noteAt(snapshot, group[0]);
  const place = entry.kind === 'code' ? { line, endLine: line } : { line: entry.line, endLine: entry.endLine };
  const marker = openingOf(note.lines[place.line - 1] ?? '');
  const reworded: Change = { op: 'replace', file, ...place, lines: [marker + ANSWER], retire: { reason: fact } };
  return {
    ...common(snapshot, group),
    kind: 'ask-outdated',
    title: `"${excerpt(text, 50)}" is outdated. What should the entry say?`,
    why: `${fact} The rest of the entry may still hold.`,
    changes: [],
    choices: [
      ...withoutListItem(note, group[0], { reason: fact }),
      { id: 'archive', label: 'Archive the whole entry', changes: archive(snapshot, group) },
      { id: 'leave', label: 'Leave it as it is', changes: [] },
    ],
    typed: { prompt: 'The whole entry, as it should read', format: 'text', changes: [reworded] },
  };
}

function archive(snapshot: Snapshot, group: Group): Change[] {
  const retire = { reason: factsOf(group) };
  return [...groupBy(group, ({ file }) => file).values()].flatMap(inNote => {
    const { note } = noteAt(snapshot, inNote[0]);
    if (isAllOf(note, inNote)) return archiveNote(snapshot, note, retire);
    return [...groupBy(inNote, ({ entry }) => entry)].flatMap(([entry, inEntry]) => {
      const places = entry.kind === 'code' ? linesToArchive(entry, inEntry) : [];
      return places.length > 0
        ? places.map(place => archiveLines(note, place, retire))
        : [archiveEntry(note, entry, retire)];
    });
  });
}

/** Each command with the comment above it, where that is its own. Nothing if no other command would be left. */
function linesToArchive({ spans }: Entry, disputes: Flagged[]): Lines[] {
  const code = new Map(spans.map(({ line, text }) => [line, text.trim()]));
  const isCommand = (line: number): boolean => /^[^#]/.test(code.get(line) ?? '');
  const lines = new Set(disputes.map(({ line }) => line));
  if ([...code.keys()].every(line => lines.has(line) || !isCommand(line))) return [];
  return [...lines].map(line => {
    const hasOwnComment = code.get(line - 1)?.startsWith('#') && !isCommand(line + 1);
    return { line: hasOwnComment ? line - 1 : line, endLine: line };
  });
}

/** A topic note of one fact goes whole, since its reasons mean nothing without it. */
function isAllOf({ role, entries }: Note, disputes: Flagged[]): boolean {
  const facts = entries.filter(entry => !isCommentary(entry));
  const isDisputed = facts.every(fact => fact.kind !== 'code' && disputes.some(({ entry }) => entry === fact));
  return role === 'topic' && facts.length > 0 && isDisputed;
}

function common(snapshot: Snapshot, group: Group): Omit<Draft, 'kind' | 'title' | 'changes'> {
  const quotes = group.map(dispute => quoteLine(noteAt(snapshot, dispute).note, dispute.line));
  return {
    phase: 'tidy',
    why: factsOf(group),
    evidence: [...group[0].evidence, ...uniqueBy(quotes, ({ file, line }) => `${line ?? 0} ${file ?? ''}`)],
    harm: harmOfFalse(snapshot, group),
    bulk: false,
    findings: group.map(({ finding }) => finding.key),
  };
}

function factsOf(group: Group): string {
  const facts = [...new Set(group.map(({ fact }) => fact))];
  const more = facts.length > MOST_FACTS ? [`The same goes for ${facts.length - MOST_FACTS} more.`] : [];
  return [...facts.slice(0, MOST_FACTS), ...more].join(' ');
}

function others({ length }: Group): string {
  return length > 1 ? `, and ${length - 1} more like it` : '';
}
