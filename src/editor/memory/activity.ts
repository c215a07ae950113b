import * as vscode from 'vscode';
import type { Activity } from '../../app/overview/activity';
import { messageOf } from '../../base/errors';
import type { Folder } from '../session/folder';
import { Job } from '../session/job';
import type { Session } from '../session/session';
import { Watchers } from '../session/watchers';

/** The hooks of a busy session write in bursts. */
const HOOKS_DELAY_MS = 500;

const logKeyOf = ({ id }: Folder): string => `hookLogRead ${id}`;

/** Each project's `Activity`, read again whenever its proposals have been listed or a hook has written. */
export class Activities implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires only when one has changed, since a redraw closes open menus. */
  readonly onDidChange = this.changed.event;
  private latest = new Map<string, Partial<Activity> & { failure?: string }>();
  private readonly job = new Job(() => this.read());
  private readonly watchers = new Watchers(() => this.job.soon(HOOKS_DELAY_MS));
  private readonly subscription: vscode.Disposable;

  constructor(private readonly session: Session) {
    this.subscription = session.onDidChangeProposals(() => void this.job.now());
  }

  /** Empty before the first is read, and for a folder that shares its project with an earlier one. */
  of(folder: Folder): Partial<Activity> & { failure?: string } {
    return this.latest.get(folder.id) ?? {};
  }

  /** Resolves when what has been noticed so far has been read. */
  settled(): Promise<void> {
    return this.job.settled();
  }

  some(holds: (activity: Partial<Activity>) => unknown): boolean {
    return [...this.latest.values()].some(holds);
  }

  /** How often a hook has failed since the person last opened the log. */
  unreadFailures(folder: Folder): number {
    const readUpTo = this.session.extension.workspaceState.get(logKeyOf(folder), '');
    return (this.of(folder).hookFailures ?? []).filter(at => at > readUpTo).length;
  }

  async markHookLogRead(folder: Folder, upTo: string): Promise<void> {
    await this.session.extension.workspaceState.update(logKeyOf(folder), upTo);
    this.changed.fire();
  }

  dispose(): void {
    vscode.Disposable.from(this.subscription, this.watchers, this.job, this.changed).dispose();
  }

  private async read(): Promise<void> {
    const fresh: typeof this.latest = new Map();
    for (const folder of this.session.distinctFolders().filter(({ overview }) => overview)) {
      fresh.set(
        folder.id,
        await folder.api.overview.readActivity().catch((error: unknown) => ({ failure: messageOf(error) })),
      );
    }
    this.watchers.watch([...fresh.values()].flatMap(({ watches = [] }) => watches));
    if (JSON.stringify([...fresh]) === JSON.stringify([...this.latest])) return;
    this.latest = fresh;
    this.changed.fire();
  }
}
