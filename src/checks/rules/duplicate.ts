import { excerpt, plural } from '../../base/text';
import { isPinned } from '../../memory/metadata';
import { nameOf, pairClaim } from '../pairs/places';
import type { Rule } from '../rule';
import { noteAt } from '../snapshot';

export const duplicate: Rule = {
  id: 'duplicate',
  severity: 'warning',
  summary: 'Entries that the agent reads together say the same thing.',
  check: snapshot =>
    snapshot.pairs.duplicates.map(({ keeper, copies, loose }) => {
      const unpinned = copies.find(copy => !isPinned(noteAt(snapshot, copy).note, copy));
      const flagged = unpinned ?? copies[0];
      const others = copies.filter(copy => copy !== flagged);
      const more = others.length > 0 ? ` and ${plural(others.length, 'other entry', 'other entries')}` : '';
      const message = `Says ${loose ? 'much ' : ''}the same as ${nameOf(keeper, flagged)}${more}: "${excerpt(keeper.text)}"`;
      const severity = unpinned && !loose ? undefined : 'hint';
      return { ...pairClaim(snapshot, flagged, [keeper, ...others], message), severity };
    }),
};
