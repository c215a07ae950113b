/** The archive and the history as the editor shows them, with secrets masked. */
import { concealed } from '../../base/conceal';
import type { FileTexts } from '../../edits/loom';
import { loadMemory } from '../../memory/load';
import { displayPath, type Project } from '../../project/project';
import { listHistory, sinceLastLook, textsOfChange, type HistoryItem, type News } from '../../review/history';
import { describePurge, purge } from '../../review/purge';
import { findArchived } from '../../review/restore';
import { listArchive, successorsOf, type Archived, type Succession } from '../../state/archive';
import { recordOutsideChanges } from '../../state/seen';

export function viewArchive(project: Project): Promise<Archived[]> {
  return concealed(listArchive(project));
}

export function viewArchived(project: Project, id: string): Promise<Archived & { successors: Succession[] }> {
  const archive = listArchive(project);
  const item = findArchived(archive, id);
  return concealed({ ...item, successors: successorsOf(project, item, archive) });
}

export function viewHistory(project: Project, within?: string): Promise<HistoryItem[]> {
  recordOutsideChanges(project, loadMemory(project));
  return concealed(listHistory(project, within));
}

export function viewChange(project: Project, id: string): Promise<FileTexts[]> {
  return concealed(textsOfChange(project, id));
}

export async function viewNews(project: Project): Promise<News> {
  const news = sinceLastLook(project);
  return { ...news, files: await concealed(news.files) };
}

export async function purgeSecrets(project: Project, text?: string): Promise<{ done: string; stillIn: string[] }> {
  const memory = loadMemory(project);
  recordOutsideChanges(project, memory);
  const purged = await purge(project, memory, text);
  return { done: describePurge(purged), stillIn: purged.stillIn.map(file => displayPath(project, file)) };
}
