import { NightjarError } from '../base/errors';
import type { Project } from '../project/project';
import { vanishedNotes } from '../review/history';
import { warn } from './output';
import { restoreAdvice } from './render-history';

/** A store that has been wiped has no findings, which must not pass for good news. */
export function warnOfVanished(project: Project): void {
  try {
    const vanished = vanishedNotes(project);
    if (vanished) warn(`${vanished.message} ${restoreAdvice(vanished)} \`nightjar history new\` shows them.`);
  } catch (error) {
    // A damaged history must not keep the findings from being shown.
    if (!(error instanceof NightjarError)) throw error;
    warn(error.message);
  }
}
