/** Lets a caller learn everything that some work read from files and from git. One piece of work at a time. */

/** What is asked: a function of `files.ts` and its path, or a git command with its arguments and input. */
export type Reading =
  | [kind: 'stat' | 'realPath' | 'readBytes' | 'listFolder', file: string]
  | [kind: 'git', command: string, args: readonly string[], input: string];

type Observer = (reading: Reading, answer: unknown) => void;

let observer: Observer | undefined;

export async function observing<T>(listener: Observer, work: () => Promise<T>): Promise<T> {
  observer = listener;
  try {
    return await work();
  } finally {
    observer = undefined;
  }
}

export function observed<T>(reading: Reading, answer: T): T {
  observer?.(reading, answer);
  return answer;
}

/** For reading that has no bearing on the result, or whose answer follows from another reading. */
export function unobserved<T>(work: () => T): T {
  const paused = observer;
  observer = undefined;
  try {
    return work();
  } finally {
    observer = paused;
  }
}
