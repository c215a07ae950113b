import { isFile, readBytes, readText, stat } from '../base/files';
import { sha256 } from '../base/hash';
import { unobserved } from '../base/observer';
import { MAX_SOURCE_BYTES } from './blobs';
import { absolutePath, type Repo } from './repo';

/** The files as they are on disk. One that is very large or cannot be read is empty. */
export class WorkingTree {
  readonly #versions = new Map<string, string>();

  constructor(readonly repo: Repo) {}

  bytes(path: string): Uint8Array {
    return this.#read(path, readBytes) ?? new Uint8Array();
  }

  text(path: string): string {
    return this.#read(path, readText) ?? '';
  }

  /** False for a device or a pipe behind a symlink, which must never be opened. */
  isRegular(path: string): boolean {
    return this.repo.blobIds.has(path) || isFile(absolutePath(this.repo, path));
  }

  size(path: string): number {
    return this.#read(path, stat)?.size ?? 0;
  }

  /** Changes whenever the content does, so an answer about the file can be cached under it. */
  version(path: string): string {
    const version = this.#versions.get(path) ?? this.repo.blobIds.get(path) ?? sha256(this.bytes(path));
    this.#versions.set(path, version);
    return version;
  }

  #read<T>(path: string, reader: (file: string, sizeLimit: number) => T): T {
    const read = (): T => reader(absolutePath(this.repo, path), MAX_SOURCE_BYTES);
    // Git's listing has already vouched for the content of a file that it gave an id for.
    return this.repo.blobIds.has(path) ? unobserved(read) : read();
  }
}
