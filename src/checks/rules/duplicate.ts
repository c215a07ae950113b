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
    snapshot.pairs.duplicates.map(({ keeper, copies }) => {
      const loose = copies.find(copy => !isPinned(noteAt(snapshot, copy).note, copy));
      const flagged = loose ?? copies[0];
      const others = copies.filter(copy => copy !== flagged);
      const more = others.length > 0 ? ` and ${plural(others.length, 'other entry', 'other entries')}` : '';
      const message = `Says the same as ${nameOf(keeper)}${more}: "${excerpt(keeper.text)}"`;
      return { ...pairClaim(snapshot, flagged, [keeper, ...others], message), severity: loose ? undefined : 'hint' };
    }),
};
