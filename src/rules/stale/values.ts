/** Entries that hold a name and the literal that the code gave it then, where the code now gives it another. */
import { revisit, versionThen, type VersionQuery } from '../../anchors/past/then-and-now';
import { isSource, isTest } from '../../anchors/source/kinds';
import { changeOfValue, gives, valueKey, type ValueChange } from '../../anchors/source/values';
import { rememberingEach, uniqueBy } from '../../base/collections';
import { escapeRegExp } from '../../base/text';
import { placeKey } from '../../memory/places';
import type { Entry } from '../../memory/types';
import { citeCommit, momentOf } from '../../repo/history';
import { absolutePath } from '../../repo/repo';
import type { WorkingTree } from '../../repo/working-tree';
import { commitEvidence } from '../rule';
import type { Outdated, Words } from './outdated';
import { changeThatEnded, namedFiles, settingsFiles, type ValueSearch } from './search';

/** A literal further from a name than this is about something else. */
const REACH = 60;
const KEY = /[\p{sc=Latin}_][\p{sc=Latin}\w-]{2,60}/gu;

interface Question extends VersionQuery {
  entry: Entry;
  name: Words;
  /** The other files that have the name. */
  others: string[];
}

export async function findOldValues(search: ValueSearch): Promise<Outdated[]> {
  const { tree } = search;
  const changes = await revisit(tree, 'values', questionsOf(search), (before, now, { subject, then }) =>
    changeOfValue(subject, before, now, then.path),
  );
  const found: Outdated[] = [];
  for (const [question, change] of changes) {
    const { entry, name, subject, others } = question;
    const distance = ({ column }: Words): number =>
      Math.abs(column - name.column) - (column > name.column ? name.text.length : 0);
    const [words] = literalsIn(entry, change.before)
      .filter(each => each.line === name.line && distance(each) <= REACH)
      .sort((a, b) => distance(a) - distance(b));
    const isStillSo = (path: string): boolean => !isTest(path) && gives(subject, change.before, tree.text(path), path);
    if (words) found.push(await describe(tree, question, change, words, others.find(isStillSo)));
  }
  return uniqueBy(found, placeKey);
}

function questionsOf(search: ValueSearch): Question[] {
  const { repo, entries, filesWith, writtenAt } = search;
  const [namedIn, settings] = [namedFiles(search), settingsFiles(repo)];
  return entries.flatMap(entry => {
    const names = namesIn(entry).filter(({ isCode, text }) => isCode || filesWith(text).length > 0);
    if (names.length === 0) return [];
    const [named, written] = [namedIn(entry), writtenAt(entry)];
    return names.flatMap(name => {
      const [{ isCode }, holders] = [name, filesWith(name.text)];
      const paths = [...new Set([...holders, ...(isCode ? [...named, ...(holders.length > 0 ? [] : settings)] : [])])];
      return paths
        .filter(path => isSource(path) && (named.includes(path) || !isTest(path)))
        .flatMap(path => {
          const then = versionThen(repo, absolutePath(repo, path), written);
          const others = named.includes(path) ? [] : paths.filter(other => other !== path);
          return then ? { then, subject: name.text, entry, name, others } : [];
        });
    });
  });
}

/** Only an entry with a number, a quotation or two pieces of code can hold both a name and a literal. */
const namesIn = rememberingEach(({ text, spans }: Entry): (Words & { isCode: boolean })[] => {
  const code = spans.filter(({ kind }) => kind === 'code');
  if (!/[\d"'=]|true|false/i.test(text) && code.length < 2 && !code[0]?.text.includes(':')) return [];
  return spans.flatMap(({ kind, text: words, line, column }) =>
    [...words.matchAll(KEY)].flatMap(({ 0: name, index }) => {
      // In longer code, such as `npm test`, a plain word is a key only where it is given a value.
      const isKey = name === words || !/^\p{Ll}+$/u.test(name) || /^["']? ?[:=]/.test(words.slice(index + name.length));
      return kind === 'code' && !isKey ? [] : { line, column: column + index, text: name, isCode: kind === 'code' };
    }),
  );
});

async function describe(
  tree: WorkingTree,
  { entry, subject, then }: Question,
  { before, now, line, quotes }: ValueChange,
  words: Words,
  stillSoIn?: string,
): Promise<Outdated> {
  const { path } = then;
  const commit = (await changeThatEnded(tree.repo, then, text => gives(subject, before, text, path)))?.commit;
  const doubt = stillSoIn === undefined ? undefined : `${stillSoIn} still has the old value.`;
  return {
    rule: 'stale-value',
    file: entry.file,
    ...words,
    subject,
    fact: `${subject} was ${before} and is ${now} in ${path}${commit ? `, since ${citeCommit(commit)}` : ''}.`,
    evidence: [{ quote: quotes[1], file: absolutePath(tree.repo, path), line }, ...commitEvidence(commit)],
    premises: quotes.map(text => ({ path, text })),
    change: commit && momentOf(commit),
    doubt: commit ? doubt : 'The change is not committed.',
    rewrites: [{ ...words, replacement: now }],
    cause: `${subject} ${path}`,
  };
}

/** Not a part of a name, a date, a version, a range or a `file:line`. */
const NUMBER = /(?<![\w.#/-]|^:|\.\w{1,8}:)-?\d{1,30}(?:[_,]\d{3}){0,9}(?:\.\d{1,9}){0,3}(?![\d/]|[.,:-]\d)/g;

/** Where an entry has a literal of the code. An ordinary word counts only as code or in quotes. */
function literalsIn({ spans }: Entry, literal: string): Words[] {
  const isNumber = /^-?[\d_.]+$/.test(literal);
  const isWord = /^\p{L}+$/u.test(literal) && !/^(?:true|false)$/i.test(literal);
  const pattern = isNumber ? NUMBER : new RegExp(String.raw`(?<![\w./-])${escapeRegExp(literal)}(?![\w/-]|\.\w)`, 'g');
  return spans.flatMap(({ kind, text: source, line, column }) =>
    [...source.matchAll(pattern)]
      .filter(([text]) => !isNumber || (kind !== 'link' && valueKey(text) === valueKey(literal)))
      .filter(({ index }) => !isWord || kind === 'code' || /["'“「]/.test(source.charAt(index - 1)))
      .map(({ 0: text, index }) => ({ line, column: column + index, text })),
  );
}
