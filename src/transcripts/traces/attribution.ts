/** Keeps a session's latest messages and fetched texts, to tell whose words a line of memory repeats. */
import { excerpt } from '../../base/text';
import { sentencesIn } from '../../text/sentences';
import { stem, words } from '../../text/words';

export interface Attribution {
  source: 'human' | 'agent' | 'tool';
  confidence: 'high' | 'medium' | 'low';
  /** For `tool`: where the text came from. */
  origin?: string;
  /** The words that the line repeats. */
  quote?: string;
}

type Match = Pick<Attribution, 'origin' | 'quote'> & { shared: number };

interface Sentences {
  text: string;
  terms: ReadonlySet<string>;
}

interface Utterance {
  text: string;
  origin?: string;
  passages?: Sentences[];
}

const REMEMBERED = 40;
const LONGEST_TEXT = 100_000;
const SENTENCES_PER_PASSAGE = 3;
const LONGEST_SENTENCE = 400;
/** Shares of a line's terms. A person's instruction is reworded more freely than a page is copied. */
const ENOUGH = { human: 0.5, tool: 0.6, sure: 0.8 };
const FEWEST_SHARED = { human: 2, tool: 4 };
const COMMON = new Set('the and for that this with from are was were you your has have its not use why how'.split(' '));

export class Attributor {
  #fromPerson: Utterance[] = [];
  #fromOutside: Utterance[] = [];

  person(text: string): void {
    this.#fromPerson = withLatest(this.#fromPerson, { text });
  }

  outside(text: string, origin: string): void {
    this.#fromOutside = withLatest(this.#fromOutside, { text, origin });
  }

  /** Nothing for a line too short to tell. */
  attribute(line: string): Attribution | undefined {
    const terms = termsOf(line);
    if (terms.size < FEWEST_SHARED.human) return undefined;
    const [human, tool] = [closest(terms, this.#fromPerson), closest(terms, this.#fromOutside)];
    const ifEnough = (source: 'human' | 'tool', { shared, ...where }: Match): Attribution | undefined => {
      const share = shared / terms.size;
      const confidence = share >= ENOUGH.sure ? 'high' : 'medium';
      return shared >= FEWEST_SHARED[source] && share >= ENOUGH[source] ? { source, confidence, ...where } : undefined;
    };
    const found = (tool.shared > human.shared ? ifEnough('tool', tool) : undefined) ?? ifEnough('human', human);
    // A page that was read may have been reworded past recognition.
    return found ?? { source: 'agent', confidence: this.#fromOutside.length > 0 ? 'low' : 'medium' };
  }
}

function withLatest(earlier: readonly Utterance[], { text, origin }: Utterance): Utterance[] {
  return [...earlier.slice(1 - REMEMBERED), { text: text.slice(0, LONGEST_TEXT), origin }];
}

function closest(terms: ReadonlySet<string>, utterances: readonly Utterance[]): Match {
  let best: Match = { shared: 0 };
  for (const utterance of utterances) {
    for (const passage of (utterance.passages ??= passagesOf(utterance.text))) {
      let shared = 0;
      for (const term of terms) if (passage.terms.has(term)) shared++;
      if (shared > best.shared) best = { shared, origin: utterance.origin, quote: passage.text };
    }
  }
  return best;
}

/** Single sentences, then runs of them, so that the shortest passage that holds the words is found first. */
function passagesOf(text: string): Sentences[] {
  const sentences = sentencesIn(text).map(sentence => excerpt(sentence, LONGEST_SENTENCE));
  const runs = sentences.slice(1).map((_, at) => sentences.slice(at, at + SENTENCES_PER_PASSAGE).join(' '));
  return [...sentences, ...runs].map(passage => ({ text: passage, terms: termsOf(passage) }));
}

function termsOf(text: string): Set<string> {
  const isTelling = (word: string): boolean => !COMMON.has(word) && !/^[a-z]{1,2}$/.test(word);
  return new Set(words(text).filter(isTelling).map(stem));
}
