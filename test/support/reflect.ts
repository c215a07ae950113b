import { dream } from '../../src/dream/dream';

/** A dream's reflected proposals, with its report's text. */
export async function reflected(box, options = {}, surroundings = {}) {
  const result = await dream(box.project(surroundings), options);
  const proposals = result.proposals.filter(({ phase }) => phase === 'reflect');
  return { ...result, proposals, reportText: box.read(result.report).replaceAll('\\', '') };
}

/** The lines that a proposal, or one of its choices, adds. */
export function addedBy({ files }) {
  const lines = files.flatMap(({ diff }) => diff.split('\n'));
  return lines.filter(line => /^\+(?!\+\+ )/.test(line)).map(line => line.slice(1));
}

export const note = (fact, metadata = '') => `---\nname: note\nmetadata:\n  type: feedback\n${metadata}---\n${fact}\n`;
