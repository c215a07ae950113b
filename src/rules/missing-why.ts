import { ANSWER, type Draft } from '../edits/draft';
import type { Entry, Note } from '../memory/types';
import { quoteLine, replaceLine } from '../repairs/changes';
import { nameOf } from '../repairs/parts';
import { atLine, tidyDraft, type Flagged, type Rule } from './rule';

const DECISION =
  /^(?:\d{4}-\d\d-\d\d\W{1,3})?(?:decision:|(?:we |i |the team |the user )?(?:have |has )?(?:decided (?:to|on|against|that|not)|chose|settled on|opted (?:for|to)|went with|agreed (?:to|on)|switched (?:from|to))\b)/i;
const REASON =
  /\b(?:because|since|why|reasons?|rationale|due to|so|to (?:avoid|keep|prevent|allow|reduce|save|match|make|get|stop)|in order to|for|as it|given|after|otherwise|too)\b|[;—–(]| - |[.:] \S/i;
const STATED_REASON = /^(?:why|reasons?|rationale|because|context)\b/i;

interface Decision {
  note: Note;
  entry: Entry;
}

export const missingWhy: Rule<Decision> = {
  id: 'missing-why',
  severity: 'hint',
  summary: 'A decision is recorded without its reason.',
  check: ({ notes }) =>
    [...notes.values()].flatMap(({ note }) =>
      note.entries
        .filter(entry => isBareDecision(entry) && !isExplainedNearby(note, entry))
        .map(entry => ({
          ...atLine(note, entry.line),
          endLine: entry.endLine,
          message: 'This decision gives no reason, so nobody can tell when it no longer applies.',
          subject: { note, entry },
        })),
    ),
  repair: (_, flagged) => flagged.filter(({ note }) => note.writable).map(askWhy),
};

/** Anything after a dash or in a second sentence is given the benefit of the doubt. */
function isBareDecision({ kind, text, endLine, blockEndLine }: Entry): boolean {
  const opening = kind === 'item' || kind === 'paragraph' ? DECISION.exec(text)?.[0] : undefined;
  return opening !== undefined && blockEndLine === endLine && !REASON.test(text.slice(opening.length).trim());
}

function isExplainedNearby({ entries }: Note, entry: Entry): boolean {
  const isBelow = ({ headings, line }: Entry): boolean =>
    headings.at(-1) === entry.headings.at(-1) && line > entry.line;
  return entries.some(
    other => STATED_REASON.test(other.headings.at(-1) ?? '') || (isBelow(other) && STATED_REASON.test(other.text)),
  );
}

function askWhy({ note, entry, finding }: Flagged<Decision>): Draft {
  const { file, endLine } = entry;
  const last = (note.lines[endLine - 1] ?? '').trimEnd();
  const why = `**Why:** ${ANSWER}`;
  // A list keeps one line for each item; a note has the agent's own form.
  const lines = entry.kind === 'item' ? [`${last}${/[.!>]$/.test(last) ? '' : '.'} ${why}`] : [last, '', why];
  const changes = [replaceLine(file, endLine, ...lines)];
  return tidyDraft([finding], {
    kind: 'ask-why',
    title: `Why ${nameOf(note, entry)}?`,
    evidence: [quoteLine(note, entry.line)],
    typed: { prompt: 'The reason for this decision', format: 'text', changes },
  });
}
