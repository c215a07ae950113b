import assert from 'node:assert/strict';
import path from 'node:path';
import { checkProject } from '../../../src/checks/check';
import { isProblem } from '../../../src/rules/rule';
import { dream } from '../../../src/dream/dream';
import { loadMemory } from '../../../src/agents/load';
import { accept } from '../../../src/app/decide';
import { listProposals } from '../../../src/review/proposals';
import { listArchive } from '../../../src/state/archive';
import { sandbox } from '../../support/sandbox';
import { Year } from '../../support/year';

/** Accepts every edit and archives what is asked about, also what joins the review on the way. */
async function acceptEverything(project, kinds) {
  for (let round = 0; round < 5; round++) {
    const edits = listProposals(project).filter(({ files }) => files.length > 0);
    const { done } = await accept(
      project,
      edits.map(({ id }) => id),
    );
    const questions = listProposals(project).filter(({ choices }) => choices?.some(({ id }) => id === 'archive'));
    for (const { id, kind } of questions) {
      if ((await accept(project, [id], { choice: 'archive' })).done.length > 0) kinds.push(kind);
    }
    if (done.length === 0) return;
    for (const { id, kind } of edits) if (done.some(each => each.id === id)) kinds.push(kind);
  }
}

describe('a year of a busy project, with a dream accepted every week', () => {
  it('keeps the index under budget, pins and corrections loaded, and every note somewhere', async function () {
    this.timeout(600_000);
    const box = sandbox();
    const year = new Year(box, 2026);
    const project = box.project({ now: () => new Date(`${year.today}T18:00:00Z`) });
    const accepted = [];
    for (let week = 0; week < 52; week++) {
      year.liveWeek(week);
      await dream(project);
      await acceptEverything(project, accepted);

      const { budget } = loadMemory(project).stores[0].index;
      const outOfView = year.standing.filter(words => !budget.loadedText.includes(words));
      assert.deepEqual({ week, over: budget.limitedBy, outOfView }, { week, over: null, outOfView: [] });
    }

    for (const kind of ['fit-budget', 'archive-expired', 'set-expiry', 'preference', 'move-anchor', 'ask-outdated']) {
      assert.ok(accepted.includes(kind), `The year never called for ${kind}.`);
    }
    const { snapshot, findings } = await checkProject(project);
    const kept = [...snapshot.memory.stores[0].notes, ...listArchive(project)].map(({ text }) => text).join('\n');
    const lost = year.written.filter(text => !kept.includes(/ticket \d+\)/.exec(text)?.[0] ?? text));
    assert.deepEqual(lost, []);
    // A pinned note is never archived, so a dead name in it waits for a person's words.
    const isOfRunbook = ({ file, line }) => snapshot.notes.get(file).note.lines[line - 1].includes('After any');
    const left = findings.filter(each => (isProblem(each) && !isOfRunbook(each)) || each.rule === 'unindexed-note');
    assert.deepEqual(
      left.map(({ file, line, message }) => `${path.basename(file)}:${line} ${message}`),
      [],
    );
  });
});
