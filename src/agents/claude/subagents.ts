import path from 'node:path';
import { uniqueBy } from '../../base/collections';
import { isFolder, listFolder, readText } from '../../base/files';
import { splitLines } from '../../base/text';
import { markdownFiles } from '../../memory/note';
import { displayPath, type Project } from '../../project/project';
import { textField } from '../../memory/metadata';
import { parseFrontMatter } from '../../memory/parse/front-matter';
import type { StoreFinder, StoreSource } from '../agent';
import { leavesAgentFolder } from '../ownership';
import { memoryFolder } from './memory-folder';

/** A folder of subagents' stores, and the value of an agent's `memory:` key that selects it. */
interface Tree {
  dir: string;
  memory: 'user' | 'project' | 'local';
  /** The package that it lies in, where that is not the top of the project. */
  nestedIn?: string;
}

/** Each subagent's name with its `memory:` key. */
type Definitions = Map<string, string | undefined>;

export const subagentStores: StoreFinder = ({ project, dirs }) => {
  const trees = uniqueBy<Tree>(
    [
      ...dirs.flatMap((dir): Tree[] => {
        const nestedIn = dir === project.checkout ? undefined : displayPath(project, dir);
        return [
          { dir: path.join(dir, '.claude', 'agent-memory'), memory: 'project', nestedIn },
          { dir: path.join(dir, '.claude', 'agent-memory-local'), memory: 'local', nestedIn },
        ];
      }),
      { dir: path.join(project.agentDir, 'agent-memory'), memory: 'user' },
    ],
    tree => tree.dir,
  );
  const places = trees.flatMap(tree =>
    listFolder(tree.dir)
      .filter(({ name }) => isFolder(path.join(tree.dir, name)))
      .map(({ name }) => ({ tree, subagent: name })),
  );
  const configDirs = [...dirs.map(dir => path.join(dir, '.claude')), project.agentDir];
  const agents = definedAgents(places.length > 0 ? configDirs : []);
  const stores = places.map(({ tree, subagent }) => subagentStore(project, tree, subagent, agents));
  const vacant = trees.filter(tree => !tree.nestedIn && !places.some(place => place.tree === tree));
  return [
    ...stores.map(store => ({ ...store, remarks: splitRemarks(project, store, stores) })),
    ...vacant.map(tree => ({ ...subagentStore(project, tree, '', agents), label: "Subagents' memory", notes: [] })),
  ];
};

function subagentStore(project: Project, tree: Tree, subagent: string, agents: Definitions): StoreSource {
  const dir = path.join(tree.dir, subagent);
  const qualifier = [tree.nestedIn, tree.memory === 'project' ? undefined : tree.memory].filter(Boolean).join(', ');
  return {
    ...memoryFolder(dir),
    kind: 'agent',
    indexAtStart: true,
    seesPersonal: tree.memory === 'user' ? undefined : 'index',
    subagent,
    scope: tree.memory === 'user' ? 'user' : 'project',
    label: qualifier ? `${subagent} (${qualifier})` : subagent,
    ...whoLoads(tree, subagent, agents),
    needsConfirming: tree.memory !== 'user' && leavesAgentFolder(project, dir, '.claude'),
  };
}

function whoLoads(tree: Tree, subagent: string, agents: Definitions): Pick<StoreSource, 'loadedBy' | 'loading'> {
  if (agents.get(subagent) !== tree.memory) {
    const cause = agents.has(subagent)
      ? `the subagent ${subagent} does not have "memory: ${tree.memory}".`
      : `no subagent is named ${subagent}. It may have been renamed, or come from a plugin.`;
    return { loadedBy: 'nobody', loading: `Nobody loads it: ${cause}` };
  }
  const where = tree.nestedIn ? ` in ${tree.nestedIn}` : '';
  return { loadedBy: 'subagent', loading: `The subagent ${subagent} loads its index when it starts${where}.` };
}

/** The nearest definition wins. */
function definedAgents(configDirs: string[]): Definitions {
  const agents: Definitions = new Map();
  for (const file of configDirs.flatMap(dir => markdownFiles(path.join(dir, 'agents')))) {
    const definition = { frontMatter: parseFrontMatter(splitLines(readText(file) ?? '')) };
    const name = textField(definition, 'name') ?? path.basename(file, '.md');
    if (!agents.has(name)) agents.set(name, textField(definition, 'memory'));
  }
  return agents;
}

function splitRemarks(project: Project, store: StoreSource, all: StoreSource[]): string[] {
  return all
    .filter(other => other !== store && other.subagent === store.subagent && other.notes.length > 0)
    .map(other => `This subagent's memory is split: more of it is in ${displayPath(project, other.dir)}.`);
}
