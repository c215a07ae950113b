import * as vscode from 'vscode';
import { messageOf } from '../../base/errors';
import type { Folder } from '../session/folder';
import { Job } from '../session/job';
import type { Session } from '../session/session';
import type { Glance } from '../worker/glance';

/** Each project's `Glance`, read again whenever its proposals have been listed. */
export class Glances implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires only when a glance differs from the last, since a redraw closes open menus. */
  readonly onDidChange = this.changed.event;
  private latest = new Map<string, Partial<Glance> & { failure?: string }>();
  private readonly job = new Job(() => this.read());
  private readonly subscription: vscode.Disposable;

  constructor(private readonly session: Session) {
    this.subscription = session.onDidChangeProposals(() => void this.job.now());
  }

  /** Empty before the first is read, and for a folder that shares its project with an earlier one. */
  of(folder: Folder): Partial<Glance> & { failure?: string } {
    return this.latest.get(folder.id) ?? {};
  }

  some(holds: (glance: Partial<Glance>) => unknown): boolean {
    return [...this.latest.values()].some(holds);
  }

  dispose(): void {
    vscode.Disposable.from(this.subscription, this.job, this.changed).dispose();
  }

  private async read(): Promise<void> {
    const fresh: typeof this.latest = new Map();
    for (const folder of this.session.distinctFolders().filter(({ overview }) => overview)) {
      fresh.set(folder.id, await folder.run('glance').catch((error: unknown) => ({ failure: messageOf(error) })));
    }
    if (JSON.stringify([...fresh]) === JSON.stringify([...this.latest])) return;
    this.latest = fresh;
    this.changed.fire();
  }
}
