import path from 'node:path';
import type { Evidence, Harm, ProposalPart } from '../../app/types';
import { excerpt, plural } from '../../base/text';
import { withoutListMarker } from '../../app/data';
import type { Folder } from '../session/folder';
import { openAt } from '../ui/places';
import { dotted, escapeMarkdown, markdown } from '../ui/text';
import { Collapsed, Expanded, icon, SEVERITIES, type Row } from '../ui/tree';
import { caseFor, sourceOf } from './reason';
import type { ProposalRef } from './ref';
import { isQuestion, type Listed } from './reviewer';

export type ProposalRow = Row<ProposalRef>;

const LONGEST_LINE = 200;
const HARMS: Record<Harm, { words: string; icon: string; color?: string }> = {
  unsafe: { words: 'unsafe', icon: 'shield', color: SEVERITIES.error.color },
  'loaded-and-false': { words: 'loaded and false', icon: 'error', color: SEVERITIES.error.color },
  lost: { words: 'never loaded', icon: 'eye-closed', color: SEVERITIES.warning.color },
  false: { words: 'false', icon: 'warning', color: SEVERITIES.warning.color },
  clutter: { words: 'clutter', icon: 'sparkle' },
};

export function proposalRow(
  listed: Listed,
  { unfolded, withFolder }: { unfolded: boolean; withFolder: boolean },
): ProposalRow {
  const { ref, folder, proposal } = listed;
  const { title, why, evidence, harm, bulk, outdated, parts = [] } = proposal;
  const sort = outdated !== undefined ? 'outdated' : isQuestion(proposal) ? 'question' : 'proposal';
  const look = HARMS[harm];
  const icons = {
    outdated: icon('history'),
    question: icon('question', look.color),
    proposal: icon(look.icon, look.color),
  };
  const standing = dotted(
    withFolder && folder.workspace.name,
    sort !== 'proposal' && sort,
    // A lesson or a hook mends nothing, and has the least harm only so that it comes last.
    (harm !== 'clutter' || proposal.findings.length > 0) && look.words,
    bulk && 'mechanical',
    parts.length > 0 && plural(parts.length, 'part'),
  );
  return {
    id: `${ref.folder} ${ref.id}`,
    subject: ref,
    label: title,
    description: dotted(standing, excerpt(outdated ?? why, LONGEST_LINE)),
    iconPath: icons[sort],
    contextValue: sort === 'proposal' && parts.length > 0 ? 'proposal-in-parts' : sort,
    tooltip: markdown([...caseFor(proposal), escapeMarkdown(standing)]),
    command: { title: 'Open', command: 'nightjar.openProposal', arguments: [ref] },
    ...(parts.length + evidence.length > 0 && {
      collapsibleState: unfolded ? Expanded : Collapsed,
      children: () =>
        parts.length > 0 ? parts.map(part => partRow(folder, part)) : evidence.map(item => evidenceRow(folder, item)),
    }),
  };
}

function partRow(folder: Folder, { label, evidence }: ProposalPart): ProposalRow {
  return {
    label: excerpt(label, LONGEST_LINE),
    tooltip: label,
    iconPath: icon('edit'),
    ...(evidence.length > 0 && {
      collapsibleState: Expanded,
      children: () => evidence.map(item => evidenceRow(folder, item)),
    }),
  };
}

function evidenceRow(folder: Folder, evidence: Evidence): ProposalRow {
  const { commit, session } = evidence;
  const quote = withoutListMarker(evidence.quote);
  const source = commit !== undefined ? 'git-commit' : session !== undefined ? 'comment-discussion' : 'quote';
  return {
    label: excerpt(quote, LONGEST_LINE),
    description: sourceOf(evidence),
    tooltip: markdown([quote, sourceOf(evidence)].map(escapeMarkdown)),
    iconPath: icon(source),
    command: followEvidence(folder, evidence),
  };
}

function followEvidence(folder: Folder, { file, line, session }: Evidence): ProposalRow['command'] {
  if (session !== undefined)
    return { title: 'Open the Session', command: 'nightjar.openTranscript', arguments: [folder.id, session, line] };
  return file !== undefined && path.isAbsolute(file) ? openAt(folder.uriOf(file), line) : undefined;
}
