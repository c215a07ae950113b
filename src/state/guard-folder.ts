/** Below a project's state folder. */
export const GUARD_FOLDER = 'guards';
