import assert from 'node:assert/strict';
import { generateKeyPairSync } from 'node:crypto';
import { concealed, concealing } from '../../../src/base/conceal';
import { applyChanges, draftsOf, findingsOf, flagged } from '../../support/check';
import { TOKEN } from '../../support/lifecycle';
import { sandbox } from '../../support/sandbox';

const URL = ['postgres://shop', 'Xk29vLq7@db.internal:5432/shop'].join(':');
const KEY = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ type: 'pkcs1', format: 'pem' });

describe('secret', () => {
  it('flags a credential without repeating it', async () => {
    const box = sandbox({ 'memory/MEMORY.md': `\uFEFF# Notes\r\n- Push with \`${TOKEN}\`.\r\n` });
    const [{ line, column, text, severity }] = await findingsOf(box, 'secret');
    assert.deepEqual([line, column, text, severity], [2, 14, '[secret]', 'error']);
  });

  it('stays quiet on names, placeholders and commit ids', async () => {
    const lines = [
      'The token is in `GITHUB_TOKEN`.',
      'Use `postgres://user:${PASSWORD}@db/shop`.',
      `Fixed in ${'3f2a1c9d'.repeat(5)}.`,
    ];
    assert.deepEqual(await flagged(sandbox({ 'memory/MEMORY.md': lines.join('\n\n') }), 'secret'), []);
  });

  it('removes just the credentials, for good', async () => {
    const box = sandbox({
      'memory/MEMORY.md': `- Push with ${TOKEN} and read ${URL} daily.\n\n\`\`\`\n${KEY}\`\`\`\n`,
    });
    applyChanges(box, (await draftsOf(box, 'remove-secret'))[0].changes);
    assert.equal(
      box.read('memory/MEMORY.md'),
      '- Push with REDACTED and read postgres://shop:${PASSWORD}@db.internal:5432/shop daily.\n\n```\nREDACTED\n```\n',
    );
    assert.deepEqual(await flagged(box, 'secret'), []);
  });

  it('is masked where it was cut short, and across the lines of a diff', async () => {
    assert.deepEqual(concealing([TOKEN, URL])({ a: [`"${TOKEN.slice(0, 20)}…"`, URL] }), {
      a: ['"[secret]…"', 'postgres://shop:[secret]@db.internal:5432/shop'],
    });
    const diff = await concealed(KEY.replace(/^(?=.)/gm, '-'));
    for (const line of KEY.split('\n').slice(1, -2)) assert.ok(!diff.includes(line.slice(0, 12)), line);
  });
});
