/** Work that never overlaps itself. Requests that arrive during a run share the one run that follows it. */
export class Job {
  private latest: Promise<void> = Promise.resolve();
  private queued?: Promise<void>;
  private timer?: NodeJS.Timeout;
  private dueAt = Infinity;
  private isDisposed = false;

  /** `work` must not reject. */
  constructor(private readonly work: () => Promise<void> | void) {}

  /** Resolves when a run that began after this call has ended. */
  now(): Promise<void> {
    this.stopTimer();
    this.queued ??= this.latest.then(() => {
      this.queued = undefined;
      return this.isDisposed ? undefined : this.work();
    });
    this.latest = this.queued;
    return this.latest;
  }

  /** Runs within the delay. Later requests never put it off, so a steady stream of changes still shows. */
  soon(delayMs: number): void {
    const dueAt = performance.now() + delayMs;
    if (this.isDisposed || dueAt >= this.dueAt) return;
    this.stopTimer();
    this.dueAt = dueAt;
    this.timer = setTimeout(() => void this.now(), delayMs);
  }

  /** Resolves when every request so far has been served. */
  settled(): Promise<void> {
    return this.timer ? this.now() : this.latest;
  }

  /** A run that is under way ends, but none follows it. */
  dispose(): void {
    this.isDisposed = true;
    this.stopTimer();
  }

  private stopTimer(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.dueAt = Infinity;
  }
}
