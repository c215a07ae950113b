import { Option } from 'commander';
import path from 'node:path';
import { describeTally } from '../../app/data';
import type { Api } from '../../app/api';
import type { Verified } from '../../app/verify';
import { NightjarError } from '../../base/errors';
import { plural } from '../../base/text';
import { apiFor, command, type AddCommands, type CommonOptions } from '../command';
import { confirmInTerminal, modelOption, readAnswerFile, tellOfRequest } from '../model-flags';
import { colors, output, plain, plainLine } from '../output';
import { renderByFile } from '../render-check';

interface VerifyFlags extends CommonOptions {
  model?: string;
  instructions?: string;
  yes?: boolean;
  prompt?: string;
  answer?: string;
}

export const addVerify: AddCommands = program => {
  command(program, 'verify [notes...]', 'have a model check each entry against the code; changes nothing')
    .addOption(modelOption('the model that reads (default: the one in your settings)'))
    .option('--instructions <text>', 'steer the model')
    .option('--yes', 'agree to what is sent to the model without being asked')
    .addOption(new Option('--prompt <file>', 'write the next request for a model to a file').conflicts('model'))
    .addOption(new Option('--answer <file>', "take a model's reply to that request").conflicts(['model', 'prompt']))
    .action((names: string[], flags: VerifyFlags) => {
      const notes = names.map(name => path.resolve(name));
      return flags.prompt === undefined
        ? verify(apiFor(flags), notes, flags)
        : writeRequest(apiFor(flags), notes, flags);
    });
};

async function verify(api: Api, notes: string[], flags: VerifyFlags): Promise<void> {
  const { model: backEnd, instructions, answer, yes } = flags;
  const { usageInWords, ...result } = await (answer === undefined
    ? api.verify.verifyNow({ notes, model: { backEnd, instructions } }, confirmInTerminal(yes))
    : api.verify.takeAnswer(readAnswerFile(answer), { notes }));
  const next =
    answer === undefined
      ? `${result.failure === undefined ? 'This run reached model.maxTokens. ' : ''}The next run goes on from here.`
      : '`nightjar verify --prompt FILE` writes the next request.';
  output(flags, result, () => render(result, next, usageInWords));
  if (result.failure !== undefined) throw new NightjarError(result.failure);
}

async function writeRequest(
  api: Api,
  notes: string[],
  { prompt = '', instructions, json }: VerifyFlags,
): Promise<void> {
  const file = path.resolve(prompt);
  const { due, dropped, contents } = await api.verify.nextRequest({ notes, instructions, file });
  tellOfRequest('verify', file, contents);
  if (json) output({ json }, { due, dropped }, () => []);
}

function render({ findings, dropped, entries, due, proposals }: Verified, next: string, usage?: string): string[] {
  const drops = dropped.map(({ file, line, why }) => `  ${plainLine(`${file}:${line}  ${why}`)}`);
  return [
    ...renderByFile(findings),
    ...(drops.length > 0 ? ['', colors.yellow('Dropped at the gate:'), ...drops] : []),
    ...(findings.length + drops.length > 0 ? [''] : []),
    colors.bold(describeTally(entries) || 'This project has no entries to verify.'),
    ...(due > 0 ? [`${plural(due, 'entry waits', 'entries wait')}. ${next}`] : []),
    ...(proposals.length > 0
      ? [`${plural(proposals.length, 'proposal waits', 'proposals wait')} for \`nightjar review\`.`]
      : []),
    ...(usage ? [`Model: ${plain(usage)}`] : []),
  ];
}
