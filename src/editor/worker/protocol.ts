/** What crosses between the extension host and the worker thread. All of it is plain data. */
import type { Surroundings } from '../../base/surroundings';
import type { Project } from '../../project/project';

/** The first argument of every operation. */
export interface Task {
  project: Project;
  /** Aborts when the person cancels. */
  signal: AbortSignal;
  onProgress: (message: string) => void;
}

export interface Request {
  id: number;
  operation: string;
  args: unknown[];
  /** The places in `args` where the caller passed a function. It stays in the host and is called back. */
  callbacks: number[];
  dir: string;
  /** The part of the surroundings that only the editor knows. */
  editor: Pick<Surroundings, 'trusted' | 'unsaved' | 'memoryFolders'>;
}

/** An error loses its class on the way between threads, so its kind travels beside it. */
export type Outcome =
  | { kind: 'done'; value: unknown }
  | { kind: 'cancelled' }
  | { kind: 'refused'; message: string }
  | { kind: 'crashed'; error: unknown };

export interface WorkerSide {
  run: (request: Request) => Promise<Outcome>;
  cancel: (id: number) => void;
}

export interface HostSide {
  progress: (id: number, message: string) => void;
  callBack: (id: number, place: number, args: unknown[]) => unknown;
}
