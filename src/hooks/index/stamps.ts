import { stat } from '../../base/files';

/** Files and folders as they were when something was worked out from them. */
export type Stamps = [file: string, stamp: string][];

export function stampsOf(files: Iterable<string>): Stamps {
  return [...new Set(files)].map(file => [file, stampOf(file)]);
}

export function areCurrent(stamps: Stamps): boolean {
  return stamps.every(([file, stamp]) => stampOf(file) === stamp);
}

/** It goes by the status-change time, since an accepted edit keeps a note's modification time. */
function stampOf(file: string): string {
  const stats = stat(file);
  return stats ? `${stats.ctimeMs} ${stats.size}` : '';
}
