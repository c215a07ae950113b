import assert from 'node:assert/strict';
import { answer, CODE, FALSE, HOLDS, NOTE, shop } from '../../support/verify';

describe("verdicts in the editor's overview", () => {
  it("end at the save of a cited line, in the check that keeps git's last answers", async () => {
    const box = shop();
    await answer(box, FALSE, HOLDS);
    const read = async changes => {
      const { stores, citations } = await box.api().overview.readOverview(changes);
      const entries = stores.flatMap(({ outline }) => outline).filter(({ kind }) => kind === 'entry');
      return [
        entries.map(({ standing }) => standing),
        citations.map(({ file, target }) => [file, target.file, target.line]),
      ];
    };
    const retries = [box.path(NOTE), box.path('src/pay.ts'), 1];
    const cents = [box.path(NOTE), box.path('src/price.ts'), 2];
    assert.deepEqual(await read({ saved: [], onlyInEditor: false, sameFiles: false }), [
      ['false', 'holds'],
      [retries, cents],
    ]);

    box.write({ 'src/price.ts': CODE['src/price.ts'].replace('100', '1000') });
    const saved = [box.path('src/price.ts')];
    assert.deepEqual(await read({ saved, onlyInEditor: true, sameFiles: true }), [['false', 'unchecked'], [retries]]);
  });
});
