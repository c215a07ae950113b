import path from 'node:path';
import type * as vscode from 'vscode';
import type { Hit } from '../../app/types';
import { dayOf } from '../../base/dates';
import { excerpt } from '../../base/text';
import { openArchived } from '../history/archive';
import type { Folder } from '../session/folder';
import type { Session } from '../session/session';
import { dotted, inert } from '../ui/text';
import { icon } from '../ui/tree';

export type HitItem = vscode.QuickPickItem & { hit: Hit };

export function hitItem(hit: Hit): HitItem {
  const { text, file, line, store, archived, whyFalse } = hit;
  const left = archived && `${archived.quarantined ? 'Quarantined' : 'Archived'} ${dayOf(archived.at)}`;
  const archivedIcon = archived?.quarantined ? 'shield' : 'archive';
  return {
    hit,
    label: inert(excerpt(text, 160)),
    detail: inert(
      dotted(left ?? store, `${path.basename(file)}:${line}`, archived?.reason, whyFalse && `False: ${whyFalse}`),
    ),
    iconPath: icon(archived ? archivedIcon : whyFalse === undefined ? 'note' : 'warning'),
  };
}

export async function openHit(session: Session, folder: Folder, { file, line, archived }: Hit): Promise<void> {
  if (archived) await openArchived(session, folder, archived.id);
  else await folder.show(file, line);
}
