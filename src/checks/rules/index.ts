import type { Rule } from '../rule';
import { badFrontMatter } from './bad-front-matter';
import { brokenLink } from './broken-link';
import { changedCode } from './changed-code';
import { deadRule } from './dead-rule';
import { contradiction } from './contradiction';
import { duplicate } from './duplicate';
import { expired } from './expired';
import { indexNearBudget } from './index-near-budget';
import { indexOverBudget } from './index-over-budget';
import { longInstructions } from './long-instructions';
import { mergeConflict } from './merge-conflict';
import { misplacedRule } from './misplaced-rule';
import { missingWhy } from './missing-why';
import { rawOutput } from './raw-output';
import { relativeDate } from './relative-date';
import { secret } from './secret';
import { stalePath } from './stale-path';
import { staleSymbol } from './stale-symbol';
import { staleValue } from './stale-value';
import { strandedStore } from './stranded-store';
import { staleCommand } from './stale-command';
import { unindexedNote } from './unindexed-note';
import { unreadable } from './unreadable';
import { untrustedSource } from './untrusted-source';

export const RULES: readonly Rule[] = [
  indexOverBudget,
  indexNearBudget,
  longInstructions,
  contradiction,
  duplicate,
  brokenLink,
  stalePath,
  staleSymbol,
  staleValue,
  changedCode,
  unindexedNote,
  badFrontMatter,
  unreadable,
  mergeConflict,
  relativeDate,
  deadRule,
  secret,
  untrustedSource,
  expired,
  rawOutput,
  missingWhy,
  misplacedRule,
  strandedStore,
  staleCommand,
];
