import { plural } from '../base/text';
import { takeAutoDreamNotice } from '../dream/auto-dream';
import { dream, type DreamResult } from '../dream/dream';
import { describeUsage } from '../dream/report';
import type { Project } from '../project/project';
import { listProposals } from '../review/proposals';
import { dreamIfDue } from '../review/scheduled';
import { recover } from '../review/writer/recover';
import type { DreamFlags } from './commands/dream';
import { colors, output, plain, warn } from './output';

export async function runDream(project: Project, flags: DreamFlags): Promise<void> {
  for (const notice of [recover(project), takeAutoDreamNotice(project)]) if (notice !== undefined) warn(notice);
  if (!flags.ifDue) {
    output(flags, await dream(project, { since: flags.since, day: flags.day }), renderDream);
    return;
  }

  const result = await dreamIfDue(project);
  if (result.ran) {
    const accepted = result.accepted.map(({ title }) => `Accepted unattended: ${plain(title)}`);
    output(flags, result, () => [...accepted, ...renderDream(result)]);
  } else {
    const nothingNew = { proposals: listProposals(project), sessions: { read: [], skipped: [] }, report: '' };
    output(flags, { ...result, ...nothingNew }, () => [`No dream is due. ${result.why}`]);
  }
}

function renderDream({ proposals, waiting, sessions, dropped, usage, report }: DreamResult): string[] {
  const rows = proposals.map(
    ({ id, title, bulk }) => `${colors.yellow(id)}  ${plain(title)}${bulk ? colors.dim(' (bulk)') : ''}`,
  );
  const counts = [
    plural(proposals.length, 'proposal') + (waiting > 0 ? `, and ${waiting} more once those are decided` : ''),
    `${plural(sessions.read.length, 'session')} read, ${sessions.skipped.length} skipped`,
    ...(dropped.length > 0 ? [`${dropped.length} dropped at the gate`] : []),
  ];
  return [
    ...(rows.length > 0 ? [...rows, ''] : []),
    `${counts.join('. ')}.`,
    ...(usage ? [`Model: ${plain(describeUsage(usage))}`] : []),
    `Report: ${plain(report)}`,
    ...(rows.length > 0 ? ['Memory is unchanged by these. Go through them with `nightjar review`.'] : []),
  ];
}
