import assert from 'node:assert/strict';
import { setImmediate as tick } from 'node:timers/promises';
import { Job } from '../../src/editor/session/job';

describe("the editor's jobs", () => {
  it('serves the requests that arrive during a run with one more run', async () => {
    const steps = [];
    const job = new Job(async () => {
      steps.push('start');
      await tick();
      steps.push('end');
    });
    void job.now();
    await Promise.resolve();
    await Promise.all([job.now(), job.now()]);
    assert.deepEqual(steps, ['start', 'end', 'start', 'end']);
  });

  it('runs no more once it is disposed, though its last run asks for another', async () => {
    let runs = 0;
    const job = new Job(() => {
      if (++runs > 1) return;
      job.dispose();
      job.soon(0);
    });
    await job.now();
    await job.settled();
    await job.now();
    assert.equal(runs, 1);
  });
});
