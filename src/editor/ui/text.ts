/** Notes are written by agents and strangers. These keep their words from becoming links, images or icons. */
import * as vscode from 'vscode';

/** For Markdown. `MarkdownString.appendText` would also stop the text from wrapping, and leaves bare URLs live. */
export function escapeMarkdown(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[^\p{L}\p{N} \P{ASCII}]/gu, '\\$&');
}

/** For messages, prompts, picks and the status bar, which render `[label](command:…)` or `$(icon)`. */
export function inert(text: string): string {
  return text.replace(/([\]$])\(/g, '$1\u200B(');
}

/** Paragraphs of Markdown in which only the listed commands may be linked. Empty paragraphs are left out. */
export function markdown(paragraphs: (string | undefined)[], commands: string[] = []): vscode.MarkdownString {
  const result = new vscode.MarkdownString(paragraphs.filter(Boolean).join('\n\n'));
  result.isTrusted = commands.length > 0 && { enabledCommands: commands };
  return result;
}

export function commandUri(command: string, ...args: unknown[]): vscode.Uri {
  // The editor decodes a command's query twice, so no percent sign may be left in it.
  return vscode.Uri.from({ scheme: 'command', path: command, query: JSON.stringify(args).replaceAll('%', '\\u0025') });
}

export function commandLink(label: string, command: string, ...args: unknown[]): string {
  return `[${escapeMarkdown(label)}](${commandUri(command, ...args).toString()})`;
}

/** The parts that are there, as one short line. */
export function dotted(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}
