import { groupBy } from '../../base/collections';
import type { DeadPointer } from '../../checks/links';
import type { Finding } from '../../checks/rule';
import type { Snapshot } from '../../checks/snapshot';
import type { Change, Draft } from '../../edits/draft';
import { entryAt, isPinned } from '../../memory/metadata';
import { placeKey } from '../../memory/places';
import { archiveEntry, harmOfFalse, isIndexLine, quoteLine, rewrite, unlink, type TextEdit } from './changes';
import type { Planner } from './planner';

type Broken = DeadPointer & { finding: Finding };

export const planLinks: Planner = (snapshot, findings) => {
  const byPlace = groupBy(
    findings.filter(({ rule }) => rule === 'broken-link'),
    placeKey,
  );
  const broken = snapshot.links.dead.flatMap((pointer): Broken[] => {
    const { from, span } = pointer;
    const finding = byPlace.get(placeKey({ ...span, file: from.file }))?.[0];
    return finding && from.writable ? [{ ...pointer, finding }] : [];
  });
  const byTarget = groupBy(broken, ({ store, target }) => `${store.id}\n${target}`);
  return [...byTarget.values()].flatMap(group => planTarget(snapshot, group));
};

function planTarget(snapshot: Snapshot, group: [Broken, ...Broken[]]): Draft[] {
  const [{ target, finding, kind }] = group;
  const common = {
    phase: 'tidy' as const,
    evidence: group.map(({ from, span }) => quoteLine(from, span.line)),
    harm: harmOfFalse(
      snapshot,
      group.map(broken => broken.finding),
    ),
    findings: group.map(broken => broken.finding.key),
  };
  if (finding.replacement !== undefined) {
    const retarget = ({ span, finding: { replacement = span.text } }: Broken): TextEdit[] => [
      { ...span, length: span.text.length, text: replacement },
    ];
    const title = `Mend the link to ${target}`;
    return [
      { ...common, kind: 'mend-link', title, why: finding.message, bulk: true, changes: rewriteAll(group, retarget) },
    ];
  }

  const retire = { reason: `It points to ${target}, which does not exist.` };
  const removals = group.flatMap(broken => {
    const entry = entryAt(broken.from, broken.span.line);
    return entry && onlyPoints(broken) ? [{ broken, change: archiveEntry(broken.from, entry, retire) }] : [];
  });
  const kept = group.filter(broken => !removals.some(removal => removal.broken === broken));
  const changes = [...removals.map(({ change }) => change), ...rewriteAll(kept, dropPointer)];
  if (changes.length === 0) return [];
  const title = `Remove the ${kind === 'import' ? 'import of' : 'link to'} ${target}`;
  const why = `${finding.message} ${kept.length > 0 ? 'The words around the link stay.' : 'The line says nothing else.'}`;
  return [{ ...common, kind: 'drop-link', title, why, bulk: false, changes }];
}

/** Whether nothing worth keeping is left once the pointer has gone. */
function onlyPoints(broken: Broken): boolean {
  const { from, span } = broken;
  const entry = entryAt(from, span.line);
  if (!entry || entry.line !== entry.blockEndLine || isPinned(from, entry)) return false;
  const rest = entry.text.replace(span.label ?? span.text, '');
  if (!/[\p{L}\p{N}]/u.test(rest)) return true;
  const pointsElsewhere =
    /\.md\b/i.test(rest) ||
    entry.spans.some(other => other !== span && (other.kind === 'link' || other.kind === 'wiki'));
  const isShortReferral = !pointsElsewhere && /^\W*(?:see|details?)\b/i.test(entry.text) && rest.length < 80;
  return isShortReferral || (span.kind !== 'link' && entry.kind === 'row' && isIndexLine(broken, entry));
}

function dropPointer(broken: Broken): TextEdit[] {
  const { from, span, kind } = broken;
  if (kind === 'link') return unlink(broken);
  const source = from.lines[span.line - 1] ?? '';
  const [start, end] = [span.column - 1, span.column - 1 + span.text.length];
  const lead =
    /(?:[,;]? ?\(?(?:→|->|\bsee(?: also)?:?|\bdetails?(?: in|:)) ?)?[@`]?$/i.exec(
      source.slice(Math.max(0, start - 20), start),
    )?.[0] ?? '';
  const after = source.slice(end);
  // The name goes only where it opens or closes the line; in mid-sentence no rewrite is safe.
  const opens = /^\s*(?:[-*+]|\d+[.)]) +`?$/.test(source.slice(0, start));
  const trail = (opens ? /^`? ?[—–:-]+ / : lead.length > 1 ? /^`?\)?(?=\.?$)/ : undefined)?.exec(after)?.[0];
  if (trail === undefined) return [];
  return [
    {
      line: span.line,
      column: span.column - lead.length,
      length: lead.length + span.text.length + trail.length,
      text: '',
    },
  ];
}

function rewriteAll(group: Broken[], editsOf: (broken: Broken) => TextEdit[]): Change[] {
  return [...groupBy(group, ({ from }) => from)].flatMap(([note, own]) => rewrite(note, own.flatMap(editsOf)));
}
