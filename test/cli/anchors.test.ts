import assert from 'node:assert/strict';
import { sandbox } from '../support/sandbox';

describe('anchors in the example project', () => {
  const box = sandbox();
  const cli = (...args) => box.cli(args, { cwd: box.path('example') });
  const found = rule =>
    cli('check', '--json')
      .json()
      .findings.filter(finding => finding.rule === rule);
  before(() => assert.equal(box.cli(['example', 'example']).status, 0));

  it('shows a renamed file and a removed symbol, and a bulk accept mends the rename', () => {
    assert.match(
      found('stale-symbol')[0].message,
      /^applyLegacyCoupon was removed from src\/coupons.ts in \w{7}, 2026-10-12/,
    );
    const renames = () => found('stale-path').filter(({ replacement }) => replacement === 'src/http/client.ts');
    assert.equal(renames().length, 2);
    cli('dream');
    cli('accept', '--all');
    assert.deepEqual(renames(), []);
  });

  it('records that an entry about changed code is still true', () => {
    const [{ key, text }] = found('changed-code');
    assert.equal(text, 'shippingCost()');
    assert.equal(cli('still-true', key).status, 0);
    assert.deepEqual(found('changed-code'), []);
    const again = cli('still-true', key);
    assert.equal(again.status, 2);
    assert.match(again.stderr, /No finding that doubts an entry/);
  });
});
