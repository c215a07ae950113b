import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Project } from '../../project/project';

/** A fresh copy each time, so that there is always rot to find. */
export async function layOutScratchExample({ surroundings }: Project): Promise<string> {
  const { layOutExample } = await import('../../example/lay-out');
  return layOutExample(path.join(mkdtempSync(path.join(tmpdir(), 'nightjar-')), 'lantern-shop'), surroundings);
}
