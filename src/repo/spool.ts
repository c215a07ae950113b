import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { codeOf } from '../base/errors';
import type { Git } from './git';

/** A long output by way of a temporary file. A pipe would stop git whenever this process is busy with other work. */
export async function spooled(
  git: Git,
  command: Parameters<Git>[0],
  args: readonly string[],
  input?: string,
): Promise<{ ok: boolean; output: Buffer }> {
  const descriptor = openNamelessFile();
  if (descriptor !== undefined) {
    try {
      const { ok } = await git(command, args, { input, outputTo: descriptor });
      const output = Buffer.alloc(fs.fstatSync(descriptor).size);
      if (ok && fs.readSync(descriptor, output, { position: 0 }) === output.length) return { ok, output };
    } finally {
      fs.closeSync(descriptor);
    }
  }
  // A full or read-only disk is no reason to lose the answer.
  const chunks: Buffer[] = [];
  const { ok } = await git(command, args, { input, onOutput: chunk => chunks.push(chunk) > 0 });
  return { ok, output: Buffer.concat(chunks) };
}

/** It goes when it is closed, also if this process is killed. */
function openNamelessFile(): number | undefined {
  const file = path.join(os.tmpdir(), `nightjar-${crypto.randomUUID()}`);
  try {
    const descriptor = fs.openSync(file, 'wx+', 0o600);
    fs.unlinkSync(file);
    return descriptor;
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    return undefined;
  }
}
