const MAX_LENGTH = 200;

/** The name of a project's folder under the agent's `projects`. It cannot be reversed, and two paths can share one. */
export function projectSlug(dir: string): string {
  const flat = dir.replace(/[^A-Za-z0-9]/g, '-');
  if (flat.length <= MAX_LENGTH) return flat;
  const hash = dir.split('').reduce((sum, unit) => (Math.imul(sum, 31) + unit.charCodeAt(0)) | 0, 0);
  return `${flat.slice(0, MAX_LENGTH)}-${Math.abs(hash).toString(36)}`;
}
