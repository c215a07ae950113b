import path from 'node:path';
import * as vscode from 'vscode';
import type { ProposalView } from '../../app/review';
import type { Evidence } from '../../app/types';
import { withoutListMarker } from '../../app/data';
import { dotted, escapeMarkdown, markdown } from '../ui/text';
import { isSameProposal, REVIEW_SCHEME, sideOf } from './ref';
import type { Reviewer } from './reviewer';

const QUOTES_SHOWN = 5;

/** The reason and evidence are at hand in the diff itself, also while the sidebar is closed. */
export function registerReasonHover(reviewer: Reviewer): vscode.Disposable {
  return vscode.languages.registerHoverProvider(
    { scheme: REVIEW_SCHEME },
    {
      provideHover({ uri }) {
        const listed = reviewer.list().find(({ ref }) => isSameProposal(ref, sideOf(uri)?.ref));
        return listed && new vscode.Hover(markdown(caseFor(listed.proposal)));
      },
    },
  );
}

/** Title, reason and evidence, as paragraphs of Markdown. Each part has its own evidence. */
export function caseFor({ title, why, outdated, evidence, parts }: ProposalView): string[] {
  const grounds = parts?.flatMap((part, at) => [
    `**${at + 1}.** ${escapeMarkdown(part.label)}`,
    ...quotesOf(part.evidence),
  ]);
  return [`**${escapeMarkdown(title.trim())}**`, escapeMarkdown(outdated ?? why), ...(grounds ?? quotesOf(evidence))];
}

const quotesOf = (evidence: Evidence[]): string[] =>
  evidence.slice(0, QUOTES_SHOWN).map(item => `> ${escapeMarkdown(withSource(item))}`);

export const withSource = (item: Evidence): string => dotted(withoutListMarker(item.quote), sourceOf(item));

export function sourceOf({ quote, file, line, commit, session }: Evidence): string {
  // A transcript's file name says no more than its session does.
  const place = session === undefined && file && [path.basename(file), line].filter(Boolean).join(':');
  return dotted(place !== quote && place, commit?.slice(0, 7), session && `session ${session.slice(0, 8)}`);
}
