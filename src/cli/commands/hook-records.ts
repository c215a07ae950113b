/** What an agent leaves for the hooks: its task, a subagent's status, and a bet. */
import { Argument } from 'commander';
import type { Calibration, Member, Task, TaskStep } from '../../app/types';
import { minuteOf } from '../../base/dates';
import { plural } from '../../base/text';
import { apiFor, command, type AddCommands, type CommonOptions } from '../command';
import { colors, orElse, output, plain } from '../output';

const COLOURS = ['green', 'red'] as const;
const STEPS = [
  ['start', 'goal', 'start a task, in place of the last'],
  ['next', 'step', 'say what comes next'],
  ['rule-out', 'approach', 'add what need not be tried again, and why'],
] as const;

export const addHookRecordCommands: AddCommands = program => {
  const task = program.command('task').description("keep a task's state, which the task hook puts back");

  command(task, 'show', 'show the task at hand', { isDefault: true }).action(async options => {
    output(options, { task: (await apiFor(options).hookRecords.readTask()) ?? null }, renderTask);
  });
  for (const [op, argument, description] of STEPS) {
    command(task, `${op} <${argument}...>`, description).action((words, options) =>
      stepTask(options, op, words.join(' ')),
    );
  }
  command(task, 'done', 'end the task').action(options => stepTask(options, 'done'));

  const colony = program.command('colony').description("show what the project's subagents have reported");

  command(colony, 'list', 'list them, the latest news first', { isDefault: true }).action(async options => {
    const members = await apiFor(options).hookRecords.listColony();
    const none = 'No subagent has reported. The `colony` hook has them do so.';
    output(options, { members }, () => orElse(members.flatMap(renderMember), none));
  });

  command(colony, 'report <id> <status...>', "set a subagent's status").action(async (id, words, options) => {
    const member = await apiFor(options).hookRecords.reportStatus(id, words.join(' '));
    output(options, { member }, () => ['Noted.']);
  });

  command(program, 'bet', 'predict the next test run; alone, show how past bets went')
    .addArgument(new Argument('[prediction]').choices(COLOURS))
    .argument('[why...]')
    .action(async (predicted, why, options) => {
      const { hookRecords } = apiFor(options);
      if (predicted === undefined) {
        output(options, await hookRecords.betResults(), renderCalibration);
        return;
      }
      await hookRecords.placeBet({ predicted, why: why.join(' ') });
      output(options, { predicted }, () => [`The bet is ${predicted}.`]);
    });
};

async function stepTask(options: CommonOptions, op: TaskStep['op'], said?: string): Promise<void> {
  const { task = null, ended } = await apiFor(options).hookRecords.stepTask(op, said);
  output(options, { task }, shown => (ended ? [plain(`Done: ${ended.goal}`)] : renderTask(shown)));
}

function renderTask({ task }: { task: Task | null }): string[] {
  if (!task) return ['There is no task.'];
  const next = task.next === undefined ? [] : [`Next step: ${task.next}`];
  return [`Goal: ${task.goal}`, ...next, ...task.ruledOut.map(text => `Ruled out: ${text}`)].map(plain);
}

function renderMember({ id, type, state, status, updated, stale }: Member): string[] {
  const head = plain(`${id}  ${type}  ${stale ? 'stale' : state}  ${minuteOf(updated)}`);
  return [stale ? colors.dim(head) : head, `  ${status === undefined ? colors.dim('no status') : plain(status)}`];
}

function renderCalibration({ predicted, defensive }: Calibration): string[] {
  const rows = COLOURS.flatMap(colour => {
    const [right, all] = [predicted[colour][colour], predicted[colour].green + predicted[colour].red];
    if (all === 0) return [];
    return `Bet ${colour} ${plural(all, 'time')}, and was right in ${right} (${Math.round((100 * right) / all)}%).`;
  });
  const warning = colors.yellow('Most bets on red were wrong. The agent seems to say red to be safe.');
  return orElse([...rows, ...(defensive ? [warning] : [])], 'No bet has been settled. The `bet` hook asks for them.');
}
