/** A year of a busy project: an agent that writes notes every day, a team that refactors, and a person who corrects. */
import fs from 'node:fs';
import fc from 'fast-check';
import { addDays } from '../../src/base/dates';
import { agent, person, writeSession } from './transcripts';

const list = text => text.split(' ');
const AREAS = list('billing cart catalog search shipping refunds accounts reviews coupons stock tax mailer');
const PARTS = list('worker queue parser cache exporter importer scheduler validator gateway ledger');
const VERBS = list('batches caches signs compresses validates mirrors encrypts samples indexes queues rounds audits');
const THINGS = list(
  'invoices receipts labels thumbnails baskets vouchers parcels addresses ratings prices webhooks sitemaps ' +
    'payouts chargebacks bundles wishlists manifests quotas tariffs barcodes',
);
const WHEN = ['before checkout', 'per tenant', 'at midnight', 'on retry', 'in staging', 'by region', 'after import'];
const HABITS = list('log hardcode truncate reorder cache email');
const FAILURES = list('deadlock failover corruption overflow blackout rollback');

export class Year {
  /** Words that must stay in the agent's view. */
  readonly standing = [];
  /** The sentence of every note that was written. */
  readonly written = [];
  private readonly dice;
  private readonly sources = AREAS.flatMap(area => PARTS.map(part => `src/${area}/${area}-${part}.ts`));
  private count = 0;

  constructor(
    private readonly box,
    seed,
    public today = '2026-01-04',
  ) {
    this.dice = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 20_000 });
    box.commit(today, Object.fromEntries(this.sources.map(file => [file, `export const home = '${file}';\n`])));
    box.write({ 'memory/MEMORY.md': '# Shop\n\n' }, today);
  }

  liveWeek(week) {
    for (let day = 0; day < 7; day++) {
      this.today = addDays(this.today, 1);
      this.pick([this.fact, this.fact, this.fact, this.inlineFact, this.freeze, this.datedFact, this.repeat]).call(
        this,
      );
      if (day === 1 && week % 4 === 0) this.runbook(week / 4);
      if (day === 2 && week % 2 === 1) this.correction((week - 1) / 2);
      if (day === 4) this.refactor();
    }
  }

  private pick(items) {
    return items[this.dice.pop() % items.length];
  }

  private claim() {
    return `${this.pick(VERBS)} ${this.pick(THINGS)} ${this.pick(WHEN)} (ticket ${++this.count})`;
  }

  private fact() {
    this.note(`${this.pick(AREAS)} notes`, `\`${this.pick(this.sources)}\` ${this.claim()}.`);
  }

  private inlineFact() {
    this.written.push(`The ${this.pick(AREAS)} ${this.pick(PARTS)} ${this.claim()}.`);
    this.addToIndex(`- ${this.written.at(-1)}`);
  }

  private freeze() {
    const until = addDays(this.today, 10);
    this.note('freeze', `Changes to ${this.pick(THINGS)} are frozen until ${until} (ticket ${++this.count}).`);
  }

  private datedFact() {
    this.note('trial', `A trial of the ${this.pick(PARTS)} ${this.claim()}.`, `expires: ${addDays(this.today, 30)}`);
  }

  private repeat() {
    if (this.written.length > 0) this.addToIndex(`- ${this.pick(this.written.slice(-10))}`);
  }

  /** It has a date that passes and names a file that may go, and neither may cost it its place. */
  private runbook(number) {
    const title = `${AREAS[number % AREAS.length]} ${FAILURES[number % 5]} runbook`;
    const text = `After any ${FAILURES[number % 5]}, replay \`${this.pick(this.sources)}\` (ticket ${++this.count}).`;
    this.standing.push(this.note(title, text, 'pinned: true', `expires: ${addDays(this.today, 30)}`));
  }

  /** The agent saves every other one itself, at the end of the index. The rest are left for a dream to find. */
  private correction(number) {
    const rule = `Never ${HABITS[number % HABITS.length]} ${THINGS[number % THINGS.length]}`;
    const steps = [person('Tidy the checkout.'), agent('Done.'), person(`No. ${rule}.`)];
    writeSession(this.box, `session-${number}`, steps, { start: `${this.today}T10:00:00Z` });
    if (number % 2 === 0) this.note('feedback', `${rule}.`, 'type: feedback', `originSessionId: session-${number}`);
    this.standing.push(rule);
  }

  private refactor() {
    const [renamed] = this.sources.splice(this.sources.indexOf(this.pick(this.sources)), 1);
    const [deleted] = this.sources.splice(this.sources.indexOf(this.pick(this.sources)), 1);
    const target = renamed.replace(/[^/]+$/, `${this.pick(PARTS)}-${++this.count}.ts`);
    this.sources.push(target);
    this.box.commit(this.today, { [target]: this.box.read(renamed), [renamed]: null, [deleted]: null }, 'Refactor');
  }

  private note(title, text, ...fields) {
    const name = `${title.replaceAll(' ', '-')}-${++this.count}`;
    const metadata = fields.some(field => field.startsWith('type')) ? fields : ['type: project', ...fields];
    const head = ['---', `name: ${name}`, 'metadata:', ...metadata.map(field => `  ${field}`), '---'];
    this.box.write({ [`memory/${name}.md`]: `${head.join('\n')}\n\n${text}\n` }, `${this.today}T11:00:00Z`);
    this.addToIndex(`- [${title}](${name}.md) — ${text}`);
    this.written.push(text);
    return `${name}.md`;
  }

  private addToIndex(line) {
    const index = fs.readFileSync(this.box.path('memory/MEMORY.md'), 'utf8');
    this.box.write({ 'memory/MEMORY.md': `${index}${line}\n` }, `${this.today}T11:00:00Z`);
  }
}
