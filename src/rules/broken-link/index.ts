import { groupBy } from '../../base/collections';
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

export const brokenLink: Rule<DeadLink> = {
  id: 'broken-link',
  severity: 'warning',
  summary: 'A link, a file name in an index, or an import leads to no file.',
  restsOnOtherFiles: true,
  check: snapshot => deadLinksIn(snapshot).map(link => ({ ...describe(link), subject: link })),
  repair(snapshot, flagged) {
    const byTarget = groupBy(
      flagged.filter(({ from }) => from.writable),
      ({ store, target, meant }) => [store.id, target, meant?.file, meant?.certainty].join('\n'),
    );
    return [...byTarget.values()].flatMap(group => {
      if (group[0].meant) return mend(snapshot, group);
      return group[0].namesakes.length > 0 ? [] : group.map(each => drop(snapshot, each));
    });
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
