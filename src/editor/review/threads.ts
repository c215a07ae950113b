/** The reason, the evidence and the ways to decide stand in the diff, as a comment at the first change. */
import * as vscode from 'vscode';
import { splitLines } from '../../base/text';
import type { Session } from '../session/session';
import { allTabs, shownIn } from '../ui/tabs';
import { commandLink, dotted, escapeMarkdown, markdown } from '../ui/text';
import { lineOfChange } from './place';
import type { Previews } from './previews';
import { optionsOf } from './questions';
import { groundsOf } from './reason';
import { isSameProposal, sideOf, type Side } from './ref';
import { isUnanswered, type Listed, type Reviewer } from './reviewer';

const LINKED = ['accept', 'acceptParts', 'reject', 'next', 'choose', 'answerAgain', 'openEvidence'].map(
  name => `nightjar.${name}`,
);

export function registerThreads(session: Session, reviewer: Reviewer, previews: Previews): vscode.Disposable[] {
  const controller = vscode.comments.createCommentController('nightjar', 'Nightjar');
  const author = { name: 'Nightjar', iconPath: vscode.Uri.joinPath(session.extension.extensionUri, 'media/icon.png') };
  /** By all that each shows, so that one is drawn again only when that changes. */
  let threads = new Map<string, vscode.CommentThread>();

  function update(): void {
    const earlier = threads;
    threads = new Map();
    for (const uri of allTabs().flatMap(tab => shownIn(tab) ?? [])) {
      const shown = contentOf(sideOf(uri));
      const key = JSON.stringify([uri.toString(), shown]);
      if (shown && !threads.has(key)) threads.set(key, earlier.get(key) ?? draw(uri, shown));
    }
    for (const [key, thread] of earlier) if (!threads.has(key)) thread.dispose();
  }

  function contentOf(side: Side | undefined): Content | undefined {
    const listed = side && reviewer.list().find(({ ref }) => isSameProposal(ref, side.ref));
    const texts = side && previews.textsOf(side.ref).find(({ file }) => file === side.file);
    if (!listed || !texts) return undefined;
    const paragraphs = paragraphsOf({ ...listed, ref: side.ref });
    const line = lineOfChange(texts, side.side) - 1;
    // At its start, the comment would cut a wrapped line in two.
    const end = new vscode.Position(line, splitLines(texts[side.side] ?? '')[line]?.length ?? 0);
    return { title: listed.proposal.title, end, paragraphs };
  }

  function draw(uri: vscode.Uri, { title, end, paragraphs }: Content): vscode.CommentThread {
    const comment = { author, body: markdown(paragraphs, LINKED), mode: vscode.CommentMode.Preview };
    const thread = controller.createCommentThread(uri, new vscode.Range(end, end), [comment]);
    thread.label = title;
    thread.canReply = false;
    thread.collapsibleState = vscode.CommentThreadCollapsibleState.Expanded;
    return thread;
  }

  return [
    controller,
    previews.onDidLoad(update),
    session.onDidChangeProposals(update),
    vscode.window.tabGroups.onDidChangeTabs(update),
  ];
}

interface Content {
  title: string;
  end: vscode.Position;
  paragraphs: string[];
}

/** The ways to decide come before the evidence, which may be long. */
function paragraphsOf(listed: Listed): string[] {
  const { ref, proposal } = listed;
  const { why, outdated, choices, parts } = proposal;
  const isOpen = isUnanswered(listed);
  const options = (isOpen ? optionsOf(proposal) : []).map(({ id, label, description }) =>
    dotted(`- ${commandLink(label, 'nightjar.choose', ref, id)}`, description && escapeMarkdown(description)),
  );
  const answer = ref.answer?.text ?? choices?.find(({ id }) => id === ref.answer?.choice)?.label;
  const actions = dotted(
    !isOpen && commandLink('Accept', 'nightjar.accept', ref),
    parts && commandLink('Accept Parts…', 'nightjar.acceptParts', ref),
    ref.answer && commandLink('Change Answer…', 'nightjar.answerAgain'),
    commandLink('Reject', 'nightjar.reject', ref),
    commandLink('Skip', 'nightjar.next'),
  );
  return [
    escapeMarkdown(outdated ?? why),
    options.join('\n'),
    answer === undefined ? '' : `Your answer: ${escapeMarkdown(answer)}`,
    `**${actions}**`,
    ...groundsOf(listed, { linked: true }),
  ];
}
