import assert from 'node:assert/strict';
import path from 'node:path';
import fc from 'fast-check';
import { accept, undo } from '../../../src/app/decide';
import { checkProject } from '../../../src/checks/check';
import { dream } from '../../../src/dream/dream';
import { layOutExample } from '../../../src/example/lay-out';
import { isProblem } from '../../../src/rules/rule';
import { tree } from '../../support/review';
import { layOutRotted, rottedStores } from '../../support/rotted-store';
import { sandbox } from '../../support/sandbox';

const ROUNDS = 3;

const editsIn = async project => (await dream(project)).proposals.filter(({ files }) => files.length > 0);

/** A warning on a group of duplicates moves to another member as copies go, so it counts for each. */
async function warningsOf(project) {
  const { findings } = await checkProject(project);
  return findings
    .filter(isProblem)
    .flatMap(({ rule, text, related, evidence }) =>
      [text, ...(related.length > 0 ? evidence.map(({ quote }) => quote) : [])].map(words => `${rule}: ${words}`),
    );
}

/** Gives the number of proposals that it accepted. */
async function assertConverges(project) {
  const files = () => Object.entries(tree(project.checkout)).filter(([name]) => name.split(path.sep)[0] !== '.git');
  const [original, known] = [files(), await warningsOf(project)];
  const rounds = [];
  for (let edits = await editsIn(project); edits.length > 0; edits = await editsIn(project)) {
    assert.ok(rounds.length < ROUNDS, `still proposed: ${edits.map(({ title }) => title).join('; ')}`);
    const { done, failed } = await accept(
      project,
      edits.map(({ id }) => id),
    );
    assert.deepEqual(failed, []);
    rounds.push(done);
  }
  assert.deepEqual(
    (await warningsOf(project)).filter(warning => !known.includes(warning)),
    [],
  );

  for (let left = rounds.length; left > 0; left--) assert.deepEqual((await undo(project)).failed, []);
  assert.deepEqual(files(), original);
  return rounds.flat().length;
}

describe('tidy leaves only questions within three rounds, adds no warning, and can be undone', () => {
  it('on the example project', async () => {
    const box = sandbox();
    const dir = await layOutExample(box.path('~/example'), box.project().surroundings);
    assert.ok((await assertConverges(box.project({}, dir))) >= 5);
  });

  it('on generated stores', async function () {
    this.timeout(0);
    const property = fc.asyncProperty(rottedStores, async store => {
      await assertConverges(layOutRotted(store).project());
    });
    await fc.assert(property, { numRuns: 10, endOnFailure: true });
  });
});
