import assert from 'node:assert/strict';
import path from 'node:path';
import { findingsOf } from '../../support/check';
import { sandbox } from '../../support/sandbox';

const at = ({ file, line }) => `${path.basename(file)}:${line}`;
const disputes = async files =>
  (await findingsOf(sandbox(files), 'contradiction')).map(finding => [finding, ...finding.related].map(at).join(' '));
const index = text => ({ 'memory/MEMORY.md': text });
const indexed = (hook, body) => ({ ...index(`- [Topic](topic.md) — ${hook}\n`), 'memory/topic.md': body });

describe('contradiction between entries', () => {
  it('flags the memory that opposes CLAUDE.md, and shows the other side', async () => {
    const box = sandbox({ 'CLAUDE.md': '- Never push after a commit\n', ...index('- Always push after a commit\n') });
    const [finding] = await findingsOf(box, 'contradiction');
    assert.equal(`${at(finding)} ${finding.severity}`, 'MEMORY.md:1 warning');
    assert.deepEqual(finding.evidence, [{ quote: 'Never push after a commit', file: box.path('CLAUDE.md'), line: 1 }]);
  });

  it('flags an outdated entry once, with all that speak against it', async () => {
    const files = {
      ...index('- `cartToken` identifies guests\n'),
      'memory/a.md': '`cartToken` was removed.',
      'memory/b.md': '`cartToken` no longer exists.',
    };
    assert.deepEqual(await disputes(files), ['MEMORY.md:1 a.md:1 b.md:1']);
  });

  it('tells a dispute between two notes once, not again for their index lines', async () => {
    const files = {
      ...index('- [A](a.md) — the upload limit is 5 MB\n- [B](b.md) — the upload limit is 20 MB\n'),
      'memory/a.md': 'The upload limit is 5 MB.',
      'memory/b.md': 'The upload limit is 20 MB.',
    };
    assert.deepEqual(await disputes(files), ['b.md:1 a.md:1']);
  });

  it('finds something missing under a name that holds its words', async () => {
    const files = { 'memory/a.md': 'No `gift_card` table.', 'memory/b.md': '`007_gift_card.sql` creates the table.' };
    assert.equal((await disputes(files)).length, 1);
  });

  const outgrown = {
    'a number': ['preview runs on port 3000', 'Start the preview with the task runner; it takes port 8080.'],
    'a number that the note calls past': ['preview on port 3000', 'The preview takes port 8080 (was 3000).'],
    'a tool': ['receipts are tested with jest', 'Receipts are tested with vitest, in a browser.'],
    'a status': ['rounding bug, still open', '**Fixed** in the March release.'],
    'a removed name': ['`cartToken` identifies guests', '`cartToken` was removed.'],
  };
  for (const [name, [hook, body]] of Object.entries(outgrown)) {
    it(`flags an index line that its note has outgrown: ${name}`, async () => {
      assert.deepEqual(await disputes(indexed(hook, body)), ['MEMORY.md:1 topic.md:1']);
    });
  }

  const quiet = {
    'counts under different dates': index(
      '## 2026-03-01\n- The suite has 12 slow tests\n## 2026-04-01\n- The suite has 19 slow tests\n',
    ),
    'two settings': index(
      '## Frontend\n- The port number is 3000 by default\n## Backend\n- The port number is 8080 by default\n',
    ),
    'ratings in a form': index(
      [9, 7, 4].map(n => `## Offer ${'ABCDEFGHIJ'[n]}\n- Score: ${n} customer points\n`).join(''),
    ),
    'a package that overrules the root': {
      'CLAUDE.md': 'Use tabs for indentation',
      'web/CLAUDE.md': 'Use spaces for indentation',
    },
    'a lack that leans on its subject': index('- Cart routes - no tests\n- Order routes have 9 tests\n'),
    'a lack with a list after it': index('- No unit tests for: cart, search\n- Unit tests exist for: orders\n'),
    'a lack under a component': index(
      '## CartView\n- No keyboard focus ring\n## Shell\n- The menu has a keyboard focus ring\n',
    ),
    'a gap and the plan to fill it': index('- No refund audit trail\n## Roadmap\n- Refund audit trail\n'),
    'the same words in another order': index('- The export has no tests\n- Test the export\n'),
    'the note that tells of a removal': {
      'memory/a.md': '`SHOP_MODE` is no longer read.\n\n- The banner printed `SHOP_MODE` at start',
    },
    'an index line whose value its note still has': indexed(
      'preview on port 3000',
      'The API takes port 8080.\n\nThe preview takes port 3000.',
    ),
    'an everyday word in an index line': indexed('lint before pushing', 'Lint first. After that, pushing is safe.'),
    'a numbered series': index([1, 2, 3, 4, 5].map(n => `- Worker pool ${n} drains the mail queue\n`).join('')),
    'two lines of a log': index('- 2026-03-01 audit: score 8 points\n- 2026-03-01 audit: score 6 points\n'),
    'a denial that finishes its sentence': index(
      '- `Toast` is for hints — not for payment errors\n- Hints use `Toast`; payment errors use `Dialog`\n',
    ),
    'a mistake that is named': index('- Close cursors in teardown\n- Not closing cursors - the pool runs dry\n'),
    'a removed part of a thing': index('- `CartView` coupon prop removed\n- `CartView` shows the totals\n'),
    'an index line that knows of the fix': indexed('rounding fixed; review still pending', 'Resolved. See the log.'),
    'two lead-ins': index('What to mock:\n\n- Mail\n\nWhat not to mock:\n\n- Prices\n'),
    'a case in a checklist': index('- [ ] Cart does not hold items\n- The cart holds items\n'),
    'a crossed-out way': index('- Never use `innerHTML`\n- ❌ Use `innerHTML`\n'),
    'a reported exception': index('- Use `Link` instead of `Anchor`\n- Some pages use `Anchor` instead of `Link`\n'),
    'a lack and a mere mention': index('- No open invoices\n- Open invoices - sorted by date\n'),
    'a ban for another case': index("- Don't use `useRef` for packages\n- Use `useRef` to hold timers\n"),
    'sizes of different things': {
      'CLAUDE.md': '## Breakpoints\n- Tablet: 768px',
      ...index('## Banner\n- Tablet: 400px'),
    },
    'numbered things': index('- Follow the steps of action 1\n- Follow the steps of action 2\n'),
    'a remark without its subject': index(
      '- Approval is for refunds; never needed for draft orders\n- Approval comes by mail; draft orders skip checks\n',
    ),
    'table rows': index('| Plan | Limit |\n|-|-|\n| seats allowed | 5 |\n| seats allowed | 50 |\n'),
  };
  for (const [name, files] of Object.entries(quiet)) {
    it(`stays quiet on ${name}`, async () => assert.deepEqual(await disputes(files), []));
  }
});
