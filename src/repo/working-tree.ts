import { readBytes, readText } from '../base/files';
import { sha256 } from '../base/hash';
import { MAX_SOURCE_BYTES } from './blobs';
import { absolutePath, type Repo } from './repo';

/** The files as they are on disk. One that is very large or cannot be read is empty. */
export class WorkingTree {
  readonly #versions = new Map<string, string>();

  constructor(readonly repo: Repo) {}

  bytes(path: string): Uint8Array {
    return readBytes(absolutePath(this.repo, path), MAX_SOURCE_BYTES) ?? new Uint8Array();
  }

  text(path: string): string {
    return readText(absolutePath(this.repo, path), MAX_SOURCE_BYTES) ?? '';
  }

  /** Changes whenever the content does, so an answer about the file can be cached under it. */
  version(path: string): string {
    const version = this.#versions.get(path) ?? this.repo.blobIds.get(path) ?? sha256(this.bytes(path));
    this.#versions.set(path, version);
    return version;
  }
}
