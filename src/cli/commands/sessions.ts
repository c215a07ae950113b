import type { PastSession, SessionAnswer } from '../../app/sessions';
import type { Manifest } from '../../app/types';
import { plural } from '../../base/text';
import { apiFor, command, positiveCount, type AddCommands } from '../command';
import { confirmInTerminal } from '../model-flags';
import { colors, EXIT, output, plain } from '../output';

export const addSessions: AddCommands = program => {
  command(program, 'sessions', 'list the sessions that the next dream would read, and why not the others')
    .option('--since <day>', 'those from this day on (YYYY-MM-DD, local time)')
    .option('--day <day>', 'those of this day')
    .option('--model', 'go by what a model has yet to read')
    .action(async options => {
      output(options, await apiFor(options).sessions.sessionsDue(options), renderManifest);
    });

  command(program, 'transcript <session>', 'show a session as Markdown')
    .option('--line <number>', 'around this line, as evidence gives it', positiveCount)
    .action(async (session, options) => {
      const rendered = await apiFor(options).sessions.renderTranscript(session, options.line);
      output(options, rendered, ({ markdown }) => [plain(markdown)]);
    });

  command(program, 'ask <question...>', 'put a question to the past session that knows')
    .option('--session <id>', 'ask this one')
    .option('--dry-run', 'only say which sessions may know')
    .option('--yes', 'agree to send the session to the model')
    .action(async (words, options) => {
      const confirm = confirmInTerminal(options.yes);
      const answer = await apiFor(options).sessions.askPastSession(words.join(' '), options, confirm);
      output(options, answer, renderAnswer);
      if (answer.candidates.every(({ gone }) => gone)) process.exitCode = EXIT.problems;
    });
};

function renderManifest({ sessions }: Manifest): string[] {
  const rows = sessions.map(entry =>
    entry.status === 'read'
      ? `${plain(entry.id)}  ${plural(entry.turns, 'message')} to read`
      : colors.dim(plain(`${entry.id}  skipped: ${entry.why}`)),
  );
  const toRead = sessions.filter(({ status }) => status === 'read').length;
  return [...rows, `${plural(sessions.length, 'session')}, ${toRead} to read.`];
}

function renderAnswer({ candidates, answer }: SessionAnswer): string[] {
  if (candidates.length === 0) return ['No logged session was about that.'];
  if (!answer) return candidates.map(renderCandidate);
  const asked = candidates.findIndex(({ gone }) => !gone);
  const dated = `Session ${answer.session} answers, from what it knew on ${answer.date}:`;
  return [...candidates.slice(0, asked).map(renderCandidate), colors.bold(plain(dated)), '', plain(answer.text)];
}

function renderCandidate({ session, date, opening, gone }: PastSession): string {
  const line = plain(`Session ${session} of ${date}${opening && ` ("${opening}")`} may know`);
  return gone ? colors.yellow(`${line}, but its transcript is gone.`) : `${line}.`;
}
