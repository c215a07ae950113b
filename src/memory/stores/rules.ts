import path from 'node:path';
import { displayPath } from '../../project/project';
import type { NoteSource } from '../note';
import { markdownFiles } from '../walk';
import { leavesAgentFolder, type StoreFinder, type StoreSource } from './finder';

const LOADING = 'The agent loads a rule at the start, or, if it has paths:, on reading a file that matches.';

export const ruleStores: StoreFinder = ({ project, dirs }) => {
  const own = dirs.map((base): StoreSource => {
    const dir = path.join(base, '.claude', 'rules');
    const isNested = base !== project.checkout && base !== project.folder;
    const label = base === project.checkout ? 'Rules' : `Rules (${displayPath(project, base)})`;
    return {
      ...ruleStore(dir, isNested ? 'on-demand' : undefined),
      label,
      needsConfirming: leavesAgentFolder(project, dir),
    };
  });
  return [...own, { ...ruleStore(path.join(project.agentDir, 'rules')), scope: 'user', label: 'Your rules' }];
};

function ruleStore(dir: string, deferred?: NoteSource['deferred']): StoreSource {
  const notes = markdownFiles(dir).map((file): NoteSource => ({ file, role: 'rule', deferred }));
  return { kind: 'rules', dir, scope: 'project', label: 'Rules', loadedBy: 'agent', loading: LOADING, notes };
}
