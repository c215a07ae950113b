/** `nightjar review`: one proposal at a time. Answers are lines, so they can also come from a pipe. */
import { createInterface } from 'node:readline';
import type { Api } from '../app/api';
import type { Outcome, Proposal } from '../app/types';
import { NightjarError } from '../base/errors';
import { colors, flushed, output, plain, warn } from './output';
import { partNumbers } from './questions';
import { headline, renderOutcome, renderProposal } from './render-proposal';

/** After more lines than this the title has scrolled away, and is said again. */
const SCREENFUL = 24;

const WORDS: Partial<Record<string, string>> = { y: 'yes', n: 'no' };

interface Reviewed {
  accepted: string[];
  rejected: string[];
  failed: Outcome['failed'];
  /** How many proposals are still open. */
  open: number;
}

interface MenuItem {
  key: string;
  label: string;
  /** False if the person is to be asked again. */
  run: () => Promise<boolean>;
}

export class ReviewSession {
  private readonly result: Omit<Reviewed, 'open'> = { accepted: [], rejected: [], failed: [] };
  private readonly decided: string[] = [];
  private readonly skipped = new Set<string>();
  private readonly prompts;
  private readonly input;
  private readonly answers;
  private isInputClosed = false;
  private hasQuit = false;

  /** With `json`, standard output is kept for the result. */
  constructor(
    private readonly review: Api['review'],
    private readonly json = false,
  ) {
    this.prompts = json ? process.stderr : process.stdout;
    this.input = createInterface({ input: process.stdin, output: this.prompts });
    this.input.on('close', () => (this.isInputClosed = true));
    this.answers = this.input[Symbol.asyncIterator]();
  }

  async run(): Promise<Reviewed> {
    try {
      for (;;) {
        // Read afresh each time: proposals join and go out of date during a review.
        const { proposal, left, open } = await this.review.nextProposal([...this.skipped]);
        if (!proposal || this.hasQuit) return { ...this.result, open };
        const passed = this.decided.length + this.skipped.size;
        const position = colors.dim(`── ${passed + 1} of ${passed + left} `.padEnd(60, '─'));
        const lines = renderProposal(proposal);
        this.say(['', position, ...lines, '', ...(lines.length > SCREENFUL ? [headline(proposal)] : [])]);
        await this.decideOn(proposal);
      }
    } finally {
      this.input.close();
    }
  }

  private async decideOn(first: Proposal): Promise<void> {
    // An answer can fail because the proposal went out of date, or was decided elsewhere, while it was being read.
    const current = async (): Promise<Proposal | undefined> => (await this.review.nextProposal([], first.id)).proposal;
    for (let proposal: Proposal | undefined = first; proposal?.id === first.id; proposal = await current()) {
      const actions = this.actionsFor(proposal);
      const menu = actions.map(({ key, label }) => `${colors.bold(key)} ${label}`).join(', ');
      const answer = (await this.ask(`${menu}? `))?.trim().toLowerCase() ?? 'q';
      const action = actions.find(({ key, label }) => answer === key || answer === label || answer === WORDS[key]);
      try {
        if (await action?.run()) return;
      } catch (error) {
        if (!(error instanceof NightjarError)) throw error;
        this.say([colors.red(plain(error.message))]);
      }
    }
  }

  private actionsFor(proposal: Proposal): MenuItem[] {
    const { id, outdated } = proposal;
    const last = this.decided.at(-1);
    const simply = (effect: () => unknown) => (): Promise<boolean> => {
      effect();
      return Promise.resolve(true);
    };
    return [
      ...(outdated === undefined ? this.waysToAccept(proposal) : []),
      { key: 'n', label: 'reject', run: async () => this.note('rejected', await this.review.reject([id])) },
      { key: 's', label: 'skip', run: simply(() => this.skipped.add(id)) },
      ...(last === undefined ? [] : [{ key: 'u', label: 'undo', run: () => this.takeBack(last) }]),
      { key: 'q', label: 'quit', run: simply(() => (this.hasQuit = true)) },
    ];
  }

  private waysToAccept({ id, choices, typed, parts }: Proposal): MenuItem[] {
    const take = async (answer = {}): Promise<boolean> =>
      this.note('accepted', await this.review.acceptProposals([{ id, ...answer }]));
    const takeParts = async (): Promise<boolean> => {
      const text = await this.ask('Which parts? ');
      return text !== undefined && this.note('accepted', await this.review.acceptParts(id, partNumbers(text)));
    };
    if (!choices && !typed)
      return [
        { key: 'y', label: 'accept', run: take },
        ...(parts ? [{ key: 'p', label: 'parts', run: takeParts }] : []),
      ];
    const type = async (prompt: string): Promise<boolean> => {
      const text = await this.ask(`${plain(prompt)} `, plain(typed?.initial ?? ''));
      return text !== undefined && take({ text });
    };
    return [
      ...(choices ?? []).map(({ id: choice }, at) => ({
        key: `${at + 1}`,
        label: plain(choice),
        run: () => take({ choice }),
      })),
      ...(typed ? [{ key: 't', label: `type the ${typed.format}`, run: () => type(typed.prompt) }] : []),
    ];
  }

  private note(verdict: 'accepted' | 'rejected', outcome: Outcome): boolean {
    for (const { id } of outcome.done) {
      this.result[verdict].push(id);
      this.decided.push(id);
    }
    this.result.failed.push(...outcome.failed);
    this.say(renderOutcome(verdict === 'accepted' ? 'Accepted' : 'Rejected', outcome));
    return outcome.failed.length === 0;
  }

  private async takeBack(id: string): Promise<boolean> {
    const outcome = await this.review.undo(id);
    if (outcome.failed.length === 0) {
      this.decided.pop();
      this.result[this.result.accepted.at(-1) === id ? 'accepted' : 'rejected'].pop();
    }
    this.say(renderOutcome('Undid', outcome));
    return outcome.failed.length === 0;
  }

  private say(lines: string[]): void {
    if (this.json) warn(lines.join('\n'));
    else output({}, lines, () => lines);
  }

  /** Nothing, once the input has ended. */
  private async ask(prompt: string, initial = ''): Promise<string | undefined> {
    await flushed();
    if (!this.isInputClosed) {
      this.input.setPrompt(prompt);
      this.input.prompt();
      if (this.input.terminal) this.input.write(initial);
    }
    const line = await this.answers.next();
    if (line.done ?? !this.input.terminal) this.prompts.write('\n');
    return line.done ? undefined : line.value;
  }
}
