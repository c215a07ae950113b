/** The rows below the queue: the last dream and the running figures. */
import { sum } from '../../base/collections';
import { dayOf } from '../../base/dates';
import type { Activities } from '../memory/activity';
import type { Folder } from '../session/folder';
import { dotted } from '../ui/text';
import { icon } from '../ui/tree';
import type { ProposalRow } from './rows';

export function footerRows(folder: Folder, activities: Activities, withFolder: boolean): ProposalRow[] {
  const { report, figures } = activities.of(folder);
  const place = withFolder && folder.workspace.name;
  const counts = Object.entries(figures ?? {}).map(([verdict, count]) => ({ count, words: `${count} ${verdict}` }));
  const rows: ProposalRow[] = [];
  if (report) {
    rows.push({
      id: `${folder.id} report`,
      label: 'Report of the last dream',
      description: dotted(place, dayOf(report.time)),
      iconPath: icon('output'),
      command: { title: 'Open', command: 'nightjar.showReport', arguments: [report.file] },
    });
  }
  if (sum(counts.map(({ count }) => count)) > 0) {
    rows.push({
      id: `${folder.id} figures`,
      label: dotted(...counts.map(({ count, words }) => count > 0 && words)),
      description: dotted(place),
      tooltip: `Proposals so far: ${counts.map(({ words }) => words).join(', ')}.`,
      iconPath: icon('graph'),
      contextValue: figures?.accepted ? 'figures' : undefined,
    });
  }
  return rows;
}
