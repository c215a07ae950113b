// Stands for an editor window: one long-lived process that accepts the given proposals, one after another.
import { processSurroundings } from '../../src/base/surroundings';
import { openProject } from '../../src/project/project';
import { accept } from '../../src/app/decide';

async function acceptEach(ids) {
  const project = openProject(process.cwd(), processSurroundings());
  for (const id of ids) {
    const { failed } = await accept(project, [id]);
    if (failed.length > 0) throw new Error(failed[0].why);
  }
}

acceptEach(process.argv.slice(2));
