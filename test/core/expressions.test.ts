import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { Linter } from 'eslint';
import * as regexp from 'eslint-plugin-regexp';

const CONFIG: Linter.Config = {
  plugins: { regexp },
  rules: {
    'regexp/no-super-linear-backtracking': ['error', { report: 'potential' }],
    'regexp/no-super-linear-move': ['error', { report: 'potential' }],
  },
};

describe('regular expressions that are put together at run time, where the linter cannot see them', () => {
  it('take linear time', () => {
    const program = require.resolve('../support/composed-expressions.ts');
    const literals = execFileSync(process.execPath, ['--require', 'tsx', program], { encoding: 'utf8' }).split('\n');
    assert.ok(literals.length > 20);
    const slow = literals.flatMap(literal =>
      new Linter().verify(literal, CONFIG).map(({ message }) => `${literal.split('; // ').at(-1)} ${message}`),
    );
    assert.deepEqual(slow, []);
  });
});
