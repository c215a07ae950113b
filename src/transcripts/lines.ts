import fs from 'node:fs/promises';

const NEWLINE = 0x0a;
const FIRST_READ = 64 * 1024;
const LARGEST_READ = 1024 * 1024;
/** A longer record is an embedded file. Holding it would cost more memory than the rest of a dream. */
const LONGEST_LINE = 16 * 1024 * 1024;
const EMPTY = Buffer.alloc(0);

/**
 * The lines of a file as bytes, a batch for each read, so that a caller decodes only those it wants. A batch is valid
 * until the next is asked for. An overlong line comes out empty, which keeps the count right.
 */
export async function* readLineBatches(file: string): AsyncGenerator<Buffer[]> {
  const handle = await fs.open(file);
  try {
    let buffer = Buffer.allocUnsafe(FIRST_READ);
    let unfinished: Buffer[] = [];
    let unfinishedSize = 0;
    const finish = (end: Buffer): Buffer => {
      if (unfinishedSize === 0) return end;
      const line = unfinishedSize > LONGEST_LINE ? EMPTY : Buffer.concat([...unfinished, end]);
      unfinished = [];
      unfinishedSize = 0;
      return line;
    };

    for (;;) {
      const { bytesRead } = await handle.read(buffer, 0, buffer.length);
      if (bytesRead === 0) break;
      const chunk = buffer.subarray(0, bytesRead);
      const lines: Buffer[] = [];
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
        lines.push(finish(chunk.subarray(start, end)));
        start = end + 1;
      }
      unfinishedSize += bytesRead - start;
      if (start < bytesRead && unfinishedSize <= LONGEST_LINE) unfinished.push(Buffer.from(chunk.subarray(start)));
      yield lines;
      if (bytesRead === buffer.length && buffer.length < LARGEST_READ) buffer = Buffer.allocUnsafe(buffer.length * 4);
    }
    if (unfinishedSize > 0) yield [finish(EMPTY)];
  } finally {
    await handle.close();
  }
}
