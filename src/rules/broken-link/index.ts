import path from 'node:path';
import { groupBy } from '../../base/collections';
import { plural } from '../../base/text';
import type { Draft } from '../../edits/draft';
import { entryAt } from '../../memory/metadata';
import { standsAlone } from '../../memory/setting';
import { harmOfFalse, quoteLine, rewrite, rewriteWords, unlink } from '../../repairs/changes';
import { canLeave, takeOut } from '../../repairs/entries';
import { LEAVE, waysToMend } from '../../repairs/reword';
import type { Snapshot } from '../../snapshot/snapshot';
import { atSpan, findingsOf, tidyDraft, type Claim, type Flagged, type Rule } from '../rule';
import { deadLinksIn, type DeadLink } from './dead-links';

type Broken = Flagged<DeadLink>;

/** So many lost targets in one note have one cause, as when an index was copied without its notes. */
const MANY = 5;

export const brokenLink: Rule<DeadLink> = {
  id: 'broken-link',
  severity: 'warning',
  summary: 'A link, a file name in an index, or an import leads to no file.',
  restsOnOtherFiles: true,
  check: snapshot => deadLinksIn(snapshot).map(link => ({ ...describe(link), subject: link })),
  repair(snapshot, flagged) {
    const own = flagged.filter(({ from }) => from.writable);
    const byTarget = groupBy(
      own.filter(({ meant }) => meant),
      ({ store, target, meant }) => [store.id, target, meant?.file, meant?.certainty].join('\n'),
    );
    const lostByNote = groupBy(
      own.filter(({ meant, namesakes }) => !meant && namesakes.length === 0),
      ({ from }) => from,
    );
    return [
      ...[...byTarget.values()].map(group => mend(snapshot, group)),
      ...[...lostByNote.values()].flatMap(lost =>
        lost.length >= MANY ? dropAll(snapshot, lost) : lost.map(each => drop(snapshot, each)),
      ),
    ];
  },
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

function mend(snapshot: Snapshot, group: [Broken, ...Broken[]]): Draft {
  const [{ kind, target, meant, finding }] = group;
  const changes = [...groupBy(group, ({ from }) => from)].flatMap(([note, own]) => rewriteWords(note, findingsOf(own)));
  // A rule loads without an import, so nothing is lost while the import is broken.
  const onRequest = kind === 'import' && snapshot.notes.get(meant?.file ?? '')?.note.role === 'rule';
  const draft = tidyDraft(findingsOf(group), {
    kind: 'mend-link',
    title: `Mend the link to ${target}`,
    why: finding.message,
    evidence: group.map(({ from, span }) => quoteLine(from, span.line)),
    harm: harmOfFalse(snapshot, findingsOf(group)),
    changes,
    onRequest,
  });
  if (meant?.certainty !== 'guess') return { ...draft, bulk: meant?.certainty === 'certain' };
  const choices = [{ id: 'update', label: `Link to ${meant.spelling}`, changes }, LEAVE];
  return { ...draft, title: `Does ${target} mean ${meant.spelling}?`, changes: [], choices };
}

function drop(snapshot: Snapshot, broken: Broken): Draft {
  const { from, span, kind, target, finding } = broken;
  const draft = tidyDraft([finding], {
    kind: 'drop-link',
    title: `${target} is missing. What should the entry say?`,
    evidence: [quoteLine(from, span.line)],
    harm: harmOfFalse(snapshot, [finding]),
  });
  const retire = { reason: `It points to ${target}, which does not exist.` };
  const entry = entryAt(from, span.line);
  const saysMore = /[\p{L}\p{N}]/u.test(entry?.text.replace(span.label ?? span.text, '') ?? '');
  if (entry && !saysMore && canLeave(snapshot, entry) && standsAlone(from, entry)) {
    const title = `Remove the ${kind === 'import' ? 'import of' : 'link to'} ${target}`;
    const changes = takeOut(snapshot, [entry], retire);
    return { ...draft, title, why: `${draft.why} The line says nothing else.`, changes };
  }
  const unlinked = rewrite(from, unlink(broken));
  const offered =
    unlinked.length > 0 ? [{ id: 'unlink', label: 'Keep the words, without the link', changes: unlinked }] : [];
  return { ...draft, ...waysToMend(snapshot, finding, retire, { offered }) };
}

function dropAll(snapshot: Snapshot, lost: [Broken, ...Broken[]]): Draft {
  const [{ from }] = lost;
  const entries = [...new Set(lost.flatMap(({ span }) => entryAt(from, span.line) ?? []))].filter(
    entry => entry.kind !== 'code' && canLeave(snapshot, entry) && standsAlone(from, entry),
  );
  const archived = takeOut(snapshot, entries, { reason: 'It points to a file that does not exist.' });
  const ways = [
    { id: 'unlink', label: 'Keep the words, without the links', changes: rewrite(from, lost.flatMap(unlink)) },
    { id: 'archive', label: `Archive ${plural(entries.length, 'entry', 'entries')}`, changes: archived },
  ].filter(({ changes }) => changes.length > 0);
  return tidyDraft(findingsOf(lost), {
    kind: 'drop-link',
    title: `${lost.length} links in ${path.basename(from.file)} lead nowhere. What should become of them?`,
    why: 'If the files still exist somewhere, keep the links and bring the files back.',
    evidence: lost.slice(0, MANY).map(({ span }) => quoteLine(from, span.line)),
    harm: harmOfFalse(snapshot, findingsOf(lost)),
    choices: [...ways, LEAVE],
    onRequest: ways.length === 0,
  });
}
