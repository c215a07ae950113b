/** `nightjar hook NAME...`. All that this imports is read at every step of the agent; see `slow-work.ts`. */
import fs from 'node:fs';
import { messageOf } from '../base/errors';
import { processSurroundings } from '../base/surroundings';
import { serve } from './serve';

async function main(): Promise<void> {
  const dir = process.env.CLAUDE_PROJECT_DIR || process.cwd();
  const output = await serve(process.argv.slice(2), fs.readFileSync(0, 'utf8'), {
    dir,
    surroundings: processSurroundings(),
  });
  if (output) process.stdout.write(JSON.stringify(output));
}

// Without a project there is no log. The status stays 0, since the agent takes 2 for a refusal.
main().catch((error: unknown) => process.stderr.write(`nightjar: ${messageOf(error)}\n`));
