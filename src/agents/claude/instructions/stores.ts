/** Rules and instruction files. They are found together, since each can import the other. */
import path from 'node:path';
import { uniqueBy } from '../../../base/collections';
import { realTarget } from '../../../base/files';
import type { NoteSource } from '../../../memory/note';
import { displayPath, type Project } from '../../../project/project';
import type { StoreFinder, StoreSource } from '../../agent';
import { leavesAgentFolder } from '../../ownership';
import { loadingOf } from './loading';
import { namedFiles, rulesFolder, type Level, type NamedFile } from './places';

const RULES = 'The agent loads a rule at the start, or, if it has paths:, on reading a file that matches.';
const INSTRUCTIONS = 'The agent loads these at the start; a nested one, when it reads a file in that folder.';

export const instructionStores: StoreFinder = ({ project, dirs }) => {
  const { checkout, agentDir, surroundings } = project;
  const named = namedFiles(project, dirs);
  const reached = loadingOf(project, named);

  const rules = named.filter(({ kind }) => kind === 'rule');
  const rulePlaces = [
    ...dirs.map(base => ({ level: 'project' as const, base })),
    { level: 'user' as const, base: agentDir },
    ...rules,
  ];
  const ruleStores = uniqueBy(rulePlaces, ({ level, base }) => level + base).map(place => {
    const own = rules.filter(({ level, base }) => level === place.level && base === place.base);
    const notes = own.map(({ file }): NoteSource => {
      const { deferred, whyNotLoaded, loadOrder } = reached.get(realTarget(file))?.source ?? {};
      return { file, role: 'rule', deferred, whyNotLoaded, loadOrder };
    });
    return ruleStore(project, place, notes);
  });

  const store = (level: Level, dir: string, label: string): StoreSource => ({
    kind: 'instructions',
    amongOtherFiles: true,
    dir,
    scope: level === 'project' ? 'project' : 'user',
    label,
    loadedBy: 'agent',
    loading: INSTRUCTIONS,
    readOnly: level === 'managed',
    notes: [...reached.values()].flatMap(({ top, source }) =>
      top.level === level && source.role !== 'rule' ? source : [],
    ),
  });
  const rare = [
    store('above', path.dirname(checkout), 'Instructions above the project'),
    store('managed', surroundings.managedDir, 'Managed instructions'),
  ];
  return [
    ...ruleStores,
    store('project', checkout, 'Instructions'),
    store('user', agentDir, 'Your instructions'),
    ...rare.filter(({ notes }) => notes.length > 0),
  ];
};

function ruleStore(project: Project, place: Pick<NamedFile, 'level' | 'base'>, notes: NoteSource[]): StoreSource {
  const { level, base } = place;
  const dir = rulesFolder(project, place);
  const where = base === project.checkout ? 'Rules' : `Rules (${displayPath(project, base)})`;
  return {
    kind: 'rules',
    globBase: path.resolve(dir, '..', '..'),
    strictScopes: true,
    dir,
    scope: level === 'project' ? 'project' : 'user',
    label: { managed: 'Managed rules', user: 'Your rules', above: where, project: where }[level],
    loadedBy: 'agent',
    loading: RULES,
    notes,
    needsConfirming: level === 'project' && leavesAgentFolder(project, dir, '.claude'),
    readOnly: level === 'managed',
  };
}
