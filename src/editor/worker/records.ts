import path from 'node:path';
import { concealed } from '../../base/conceal';
import { listFolder, stat } from '../../base/files';
import type { Project } from '../../project/project';
import { listDecisions, type Decision } from '../../state/decisions';

/** Newest first. */
export function acceptedProposals(project: Project): Promise<Decision[]> {
  return concealed(
    listDecisions(project)
      .filter(({ verdict }) => verdict === 'accepted')
      .reverse(),
  );
}

/** A dream whose model failed has a report too, so the folder is asked and not the record of runs. */
export function latestReport({ stateDir }: Project): { file: string; time: number } | undefined {
  const dir = path.join(stateDir, 'reports');
  const names = listFolder(dir).flatMap(({ name }) => (name.endsWith('.md') ? name : []));
  const lastDay = names.sort().at(-1)?.slice(0, 'YYYY-MM-DD'.length) ?? '';
  return names
    .filter(name => name.startsWith(lastDay))
    .map(name => ({ file: path.join(dir, name), time: stat(path.join(dir, name))?.mtimeMs ?? 0 }))
    .sort((a, b) => b.time - a.time)[0];
}
