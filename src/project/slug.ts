const MAX_LENGTH = 200;

/** The name that the agent gives a folder under `projects/`. It cannot be reversed, and two paths can share one. */
export function slug(folder: string): string {
  // The agent works in UTF-16 units, so an emoji gives two dashes.
  const flat = folder.replace(/[^A-Za-z0-9]/g, '-');
  if (flat.length <= MAX_LENGTH) return flat;
  let hash = 0;
  for (let index = 0; index < folder.length; index++) hash = (Math.imul(hash, 31) + folder.charCodeAt(index)) | 0;
  return `${flat.slice(0, MAX_LENGTH)}-${Math.abs(hash).toString(36)}`;
}
