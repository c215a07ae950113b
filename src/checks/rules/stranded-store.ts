import { plural } from '../../base/text';
import { displayPath } from '../../project/project';
import type { Rule } from '../rule';

const EXAMPLES = 3;

export const strandedStore: Rule = {
  id: 'stranded-store',
  severity: 'info',
  summary: 'This project left memory behind when it was moved or renamed.',
  aboutWholeFile: true,
  check: ({ lifecycle, project }) =>
    lifecycle.stranded.map(({ dir, folder, notes, named, resolved }) => ({
      file: notes[0]?.file ?? dir,
      line: 1,
      endLine: 1,
      column: 1,
      text: folder ?? dir,
      message:
        `The agent no longer loads ${plural(notes.length, 'note')} here, since ` +
        `${folder === undefined ? "their project's folder" : displayPath(project, folder)} is gone. ` +
        `This project has ${resolved.length} of the ${plural(named.length, 'file')} that they name.`,
      evidence: resolved.slice(0, EXAMPLES).map(file => ({ quote: `${file} is in this project` })),
    })),
};
