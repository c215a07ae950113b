import path from 'node:path';
import { kebab } from '../../base/text';
import type { Change, Draft } from '../../edits/draft';
import { isCommentary } from '../../memory/kinds';
import type { Lines, Note } from '../../memory/types';
import { archiveEntry, createGuards, describeBans, quoteLine, removeLines } from '../../repairs/changes';
import { freeFile, scopeLines } from '../../repairs/new-notes';
import { archivePart, nameOf } from '../../repairs/parts';
import type { Snapshot } from '../../snapshot/snapshot';
import { HOOK_KIND } from '../../state/permission';
import { atLine, tidyDraft, type Rule } from '../rule';
import { misplacedIn, type Misplaced } from './find';

export const misplacedRule: Rule<Misplaced> = {
  id: 'misplaced-rule',
  severity: 'hint',
  summary: 'An instruction belongs in a hook, a skill or a rule with paths, or its one occasion has come.',
  check: snapshot =>
    [...snapshot.notes.values()]
      .flatMap(({ store, note }) => misplacedIn(snapshot, store, note))
      .map(misplaced => ({ ...atLine(misplaced.note, misplaced.at.line), ...misplaced.advice, subject: misplaced })),
  repair: (snapshot, flagged) =>
    flagged.flatMap(misplaced => {
      const { note, home, finding } = misplaced;
      const remedy = note.writable ? remedyFor(snapshot, misplaced) : undefined;
      if (!remedy?.changes.length) return [];
      return tidyDraft([finding], {
        ...remedy,
        why: finding.message + (home === 'archive' ? ' Accept this if that commit did the job.' : ''),
        evidence: [quoteLine(note, finding.line), ...finding.evidence],
      });
    }),
};

type Remedy = Pick<Draft, 'kind' | 'title' | 'changes'>;

function remedyFor(snapshot: Snapshot, misplaced: Misplaced): Remedy {
  const { note } = misplaced;
  const agentFolder = path.join(snapshot.project.checkout, '.claude');
  switch (misplaced.home) {
    case 'hook': {
      // A guard's pattern is in its file's name and in what it tells the agent.
      const bans = misplaced.bans.filter(({ pattern }) => snapshot.secrets.conceal(pattern) === pattern);
      return { kind: HOOK_KIND, title: describeBans(bans), changes: createGuards(snapshot, bans, misplaced.at.text) };
    }
    case 'skill': {
      const { title } = misplaced.at;
      const name = freeSkillName(snapshot, kebab(snapshot.secrets.conceal(title)));
      const head = ['---', `name: ${name}`, `description: ${JSON.stringify(`The steps for: ${title}`)}`, '---', ''];
      const changes = move(note, misplaced.at, path.join(agentFolder, 'skills', name, 'SKILL.md'), head);
      return { kind: 'move-to-skill', title: `Move "${title}" to the skill ${name}`, changes };
    }
    case 'paths': {
      const { at, globs } = misplaced;
      const file = freeFile(snapshot, path.join(agentFolder, 'rules'), globs[0] ?? '');
      const changes = move(note, { line: at.line, endLine: at.blockEndLine }, file, scopeLines(globs));
      return { kind: 'move-to-rule', title: `Move ${nameOf(note, at)} to a rule for ${globs.join(', ')}`, changes };
    }
    case 'archive': {
      const retire = { reason: `Its occasion came with commit ${misplaced.commit.id.slice(0, 7)}.` };
      const others = note.entries.filter(entry => entry !== misplaced.at && !isCommentary(entry));
      const changes =
        note.role === 'topic' && others.length === 0
          ? archivePart(snapshot, note, undefined, retire)
          : [archiveEntry(note, misplaced.at, retire)];
      return { kind: 'retire-intention', title: `Retire ${nameOf(note, misplaced.at)}`, changes };
    }
  }
}

/** Word for word, less the indent of a nested item. */
function move(note: Note, { line, endLine }: Lines, target: string, head: string[]): Change[] {
  const { lines } = note;
  const indent = /^\s*/.exec(lines[line - 1] ?? '')?.[0] ?? '';
  const moved = lines
    .slice(line - 1, endLine)
    .map(text => (text.startsWith(indent) ? text.slice(indent.length) : text));

  return [{ op: 'create', file: target, lines: [...head, ...moved] }, removeLines(note, { line, endLine })];
}

function freeSkillName({ repo }: Snapshot, wanted: string): string {
  let name = wanted;
  for (let count = 2; repo.files.hasFolder(`.claude/skills/${name}`); count++) name = `${wanted}-${count}`;
  return name;
}
