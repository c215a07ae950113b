import type { Memory, Place } from '../memory/types';
import type { Project } from '../project/project';
import { readStored } from '../project/stored';
import { openRepo } from '../repo/open';
import { describeFalsehood, gatherVerdicts, VERDICTS } from '../verify/verdicts';

/** Tells why an entry is false, if a reader has found it so. A search reads the repository only when there is such a verdict. */
export async function falsehoods(project: Project, { stores }: Memory): Promise<(entry: Place) => string | undefined> {
  if (!readStored(project, VERDICTS).some(({ verdict }) => verdict === 'false')) return () => undefined;
  const notes = new Map(stores.flatMap(store => store.notes.map(note => [note.file, { note, store }] as const)));
  const verdicts = await gatherVerdicts({ repo: await openRepo(project), notes });
  return entry => {
    const found = verdicts.at(entry);
    return found?.verdict === 'false' ? describeFalsehood(project, found) : undefined;
  };
}
