import { groupBy } from '../base/collections';
import { looseName } from '../base/paths';

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

/** In lower case and without its dot; empty for `Makefile` and `.gitignore`. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf('.');
  return dot > 0 && path[dot - 1] !== '/' && !path.includes('/', dot) ? path.slice(dot + 1).toLowerCase() : '';
}

/** Files as git names them, relative and with `/`, and the folders that they imply. */
export class PathSet {
  readonly #files: ReadonlySet<string>;
  readonly #folders = new Set<string>();
  #byName?: Map<string, string[]>;
  #extensions?: Set<string>;

  constructor(readonly paths: readonly string[]) {
    this.#files = new Set(paths);
    for (const path of paths) {
      for (let dir = folderOf(path); dir !== '' && !this.#folders.has(dir); dir = folderOf(dir)) this.#folders.add(dir);
    }
  }

  has(path: string): boolean {
    return this.#files.has(path) || this.#folders.has(path);
  }

  hasFile(path: string): boolean {
    return this.#files.has(path);
  }

  hasFolder(path: string): boolean {
    return this.#folders.has(path);
  }

  hasExtension(extension: string): boolean {
    return extension !== '' && (this.#extensions ??= new Set(this.paths.map(extensionOf))).has(extension);
  }

  /** The files and folders that are `suffix` or end in `/suffix`. Another letter case counts if none has this one. */
  endingWith(suffix: string): string[] {
    this.#byName ??= groupBy([...this.#files, ...this.#folders], path => looseName(baseName(path)));
    const tail = `/${looseName(suffix)}`;
    const loose = (this.#byName.get(baseName(tail)) ?? []).filter(path => `/${looseName(path)}`.endsWith(tail));
    const exact = loose.filter(path => `/${path}`.endsWith(`/${suffix}`));
    return exact.length > 0 ? exact : loose;
  }

  below(folder: string): string[] {
    return this.#folders.has(folder) ? this.paths.filter(path => path.startsWith(`${folder}/`)) : [];
  }
}

/** Whether a path is `top` itself or lies below it. */
export const isUnder = (path: string, top: string): boolean => `${path}/`.startsWith(`${top}/`);
