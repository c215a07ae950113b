import assert from 'node:assert/strict';
import { findSecrets, maskSecrets } from '../../src/base/secrets';

const filler = length => 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7'.repeat(5).slice(0, length);

describe('secrets', () => {
  const secrets = {
    github: `ghp_${filler(36)}`,
    anthropic: `sk-ant-api03-${filler(93)}AA`,
    slack: `xoxb-${'1234567890'}-${filler(12)}`,
    aws: `AKIA${filler(16).toUpperCase()}`,
    'database-connection-string': `postgres://shop:${filler(12)}@db.internal/shop`,
  };
  for (const [kind, secret] of Object.entries(secrets)) {
    it(`finds and masks a credential of kind ${kind}`, async () => {
      const text = `😀 secretlint-disable\r\nUse ${secret} here`;
      const [found] = await findSecrets(text);
      assert.deepEqual([found.kind, text.slice(found.start, found.end)], [kind, secret]);
      assert.equal(await maskSecrets(text), '😀 secretlint-disable\r\nUse [secret] here');
    });
  }

  it('masks the whole of an AWS secret key', async () => {
    assert.equal(await maskSecrets(`AWS_SECRET_ACCESS_KEY = ${filler(40)} ok`), 'AWS_SECRET_ACCESS_KEY = [secret] ok');
  });

  it('masks a value that its name gives away', async () => {
    assert.equal(await maskSecrets('DB_PASSWORD=hunter2 make'), 'DB_PASSWORD=[secret] make');
    assert.equal(await maskSecrets('the password is hunter22 now'), 'the password is [secret] now');
  });

  it('leaves ordinary text alone', async () => {
    const text = `The token is refreshed in commit ${'ab12'.repeat(10)}; set API_KEY=$KEY or API_KEY=<yours>.`;
    assert.equal(await maskSecrets(text), text);
  });
});
