import type { Rule } from '../rule';
import { badFrontMatter } from './bad-front-matter';
import { brokenLink } from './broken-link';
import { deadRule } from './dead-rule';
import { contradiction } from './contradiction';
import { duplicate } from './duplicate';
import { indexNearBudget } from './index-near-budget';
import { indexOverBudget } from './index-over-budget';
import { longInstructions } from './long-instructions';
import { relativeDate } from './relative-date';
import { unindexedNote } from './unindexed-note';
import { unreadable } from './unreadable';

export const RULES: readonly Rule[] = [
  indexOverBudget,
  indexNearBudget,
  longInstructions,
  contradiction,
  duplicate,
  brokenLink,
  unindexedNote,
  badFrontMatter,
  unreadable,
  relativeDate,
  deadRule,
];
