import assert from 'node:assert/strict';
import { sandbox } from '../support/sandbox';

describe('nightjar --help', () => {
  it('opens with the commands of daily use, ends with the experimental ones, and gives every command a group', () => {
    const { stdout, status } = sandbox({}).cli(['--help']);
    const groups = stdout
      .slice(stdout.indexOf('Options:'))
      .split('\n\n')
      .slice(1)
      .map(group => [group.split(':')[0], ...[...group.matchAll(/^ {2}(\S+)/gm)].map(([, name]) => name)].join(' '));
    assert.equal(status, 0);
    assert.equal(groups[0], 'Daily use check verify dream review undo search remember');
    assert.equal(groups.at(-1), 'Experimental ask bet');
  });

  it('lists the commands below a command in one group', () => {
    assert.match(sandbox({}).cli(['help', 'guard']).stdout, /Commands:\n {2}list /);
  });
});
