import path from 'node:path';
import { applyEdits, modify, parse } from 'jsonc-parser';
import writeFileAtomic from 'write-file-atomic';
import { NightjarError } from '../base/errors';
import { readBytes, realPath } from '../base/files';
import { retryWhileHeld } from '../base/held';
import { CONFIG_FILE, type Dismissal } from './config';
import type { Project } from './project';

const formattingOptions = { insertSpaces: true, tabSize: 2 };

/** Adds to the project file, keeping its comments and layout. Returns its path. */
export function addSharedDismissal(project: Project, dismissal: Dismissal): string {
  const options = { isArrayInsertion: true, formattingOptions };
  return rewrite(project, text => applyEdits(text, modify(text, ['dismissed', -1], dismissal, options)));
}

export function removeSharedDismissal(project: Project, key: string): string {
  function without(text: string): string {
    const { dismissed = [] } = parse(text) as { dismissed?: Dismissal[] };
    const at = dismissed.findIndex(each => each.key === key);
    if (at < 0) return text;
    const place = dismissed.length > 1 ? ['dismissed', at] : ['dismissed'];
    return without(applyEdits(text, modify(text, place, undefined, { formattingOptions })));
  }
  return rewrite(project, without);
}

function rewrite({ checkout }: Project, change: (text: string) => string): string {
  const file = path.join(checkout, CONFIG_FILE);
  if ((realPath(file) ?? file) !== file)
    throw new NightjarError(`${file} is a symlink, so Nightjar will not write it.`);
  const stored = readBytes(file)?.toString() ?? '{}\n';
  const text = stored.replace(/^\uFEFF/, '');
  const bom = stored === text ? '' : '\uFEFF';
  retryWhileHeld(() => writeFileAtomic.sync(file, bom + change(text)));
  return file;
}
