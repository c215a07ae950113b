import { createHash } from 'node:crypto';

export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

/** A short id that is the same whenever the parts are. */
export function contentId(...parts: unknown[]): string {
  return sha256(JSON.stringify(parts)).slice(0, 10);
}
