/** The traces of all sessions. Each transcript is read once, and its trace outlives it. */
import * as v from 'valibot';
import { AGENTS } from '../../agents';
import { ifPossible } from '../../base/errors';
import { stat } from '../../base/files';
import { unobserved } from '../../base/observer';
import { isInside } from '../../base/paths';
import { isMarkdown } from '../../memory/note';
import type { Memory } from '../../memory/types';
import type { Project } from '../../project/project';
import { readStored, type StoredFile } from '../../project/stored';
import type { Session } from '../../agents/session';
import { updateStored } from '../../state/lock';
import { ignoreGone, listSessions, readSession } from '../sessions';
import { Trace, traceSession } from './trace';

const TracesByFile = v.record(v.string(), v.object({ size: v.number(), trace: v.optional(Trace) }));
type TracesByFile = v.InferOutput<typeof TracesByFile>;

/** By transcript file. One that never touched memory has no trace. */
const TRACES: StoredFile<TracesByFile> = { name: 'traces.json', version: 1, schema: TracesByFile, empty: () => ({}) };

const NAMES_MARKDOWN = /\.md\b/i;
const USUAL_PLACE =
  /[\\/](?:(?:agent-)?memory(?:-local)?[\\/]|\.claude[\\/]rules[\\/]|(?:CLAUDE(?:\.local)?|AGENTS)\.md$)/;

export async function gatherTraces(project: Project, memory: Memory): Promise<Trace[]> {
  if (memory.stores.length === 0) return [];
  let known = readStored(project, TRACES);
  const sizes = transcriptSizes(project);
  const grown = new Map([...sizes].filter(([file, size]) => known[file]?.size !== size));
  if (grown.size > 0) {
    const fresh = await readTraces(project, memory, grown);
    const withFresh = (old: TracesByFile): TracesByFile => {
      const worthKeeping = Object.entries(old).filter(([file, { trace }]) => trace ?? sizes.has(file));
      return { ...Object.fromEntries(worthKeeping), ...fresh };
    };
    known = withFresh(known);
    // A full disk is no reason to fail a check.
    unobserved(() => ifPossible(() => updateStored(project, TRACES, withFresh)));
  }
  return Object.values(known).flatMap(({ trace }) => trace ?? []);
}

function transcriptSizes(project: Project): Map<string, number> {
  const files = AGENTS.flatMap(({ sessions }) => sessions?.files?.(project) ?? []);
  return new Map(files.map(file => [file, stat(file)?.size ?? 0]));
}

async function readTraces(
  project: Project,
  { stores }: Memory,
  sizes: ReadonlyMap<string, number>,
): Promise<TracesByFile> {
  const folders = stores.filter(store => !store.amongOtherFiles).map(({ dir }) => dir);
  const isMemory = (file: string): boolean =>
    isMarkdown(file) && (USUAL_PLACE.test(file) || folders.some(dir => isInside(dir, file)));
  const agents = AGENTS.filter(({ sessions }) => sessions?.files);
  const sessions = new Map((await listSessions(project, agents)).map(session => [session.file, session]));

  // Most sessions write no memory, and only the lines of one that does must be held against all that was said.
  const traceOf = async (session: Session): Promise<Trace> => {
    const trace = await traceSession(session.id, readSession(session, { onlyCalls: NAMES_MARKDOWN }), isMemory);
    const hasWritten = Object.keys(trace.lines).length > 0;
    return hasWritten ? traceSession(session.id, readSession(session), isMemory) : trace;
  };

  const known: TracesByFile = {};
  for (const [file, size] of sizes) {
    const session = sessions.get(file);
    const trace = session && (await traceOf(session).catch(ignoreGone));
    const isEmpty = !trace || Object.keys(trace.reads).length + Object.keys(trace.lines).length === 0;
    known[file] = isEmpty ? { size } : { size, trace };
  }
  return known;
}
