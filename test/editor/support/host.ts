/** The test's end of the bridge extension, which runs functions inside the extension host. */
import { once } from 'node:events';
import net from 'node:net';
import path from 'node:path';
import readline from 'node:readline';

const START_LIMIT_MS = 180_000;

export function listenForHost(dir) {
  const address = path.join(process.platform === 'win32' ? '\\\\?\\pipe' : '', dir, 'bridge');
  const server = net.createServer().listen(address).unref();
  const next = () =>
    once(server, 'connection', { signal: AbortSignal.timeout(START_LIMIT_MS) }).then(
      ([socket]) => callsOver(socket),
      () => Promise.reject(new Error('The extension host did not start.')),
    );
  return { address, next, close: () => server.close() };
}

function callsOver(socket) {
  const died = () => new Error('The extension host died.');
  const waiting = new Map();
  let lastId = 0;

  readline
    .createInterface({ input: socket })
    .on('error', () => socket.destroy())
    .on('line', line => {
      const { id, value, error } = JSON.parse(line);
      if (error) waiting.get(id).reject(new Error(error));
      else waiting.get(id).resolve(value);
      waiting.delete(id);
    });
  socket.on('close', () => waiting.forEach(({ reject }) => reject(died())));

  return (run, ...args) =>
    new Promise((resolve, reject) => {
      if (socket.destroyed) throw died();
      waiting.set(++lastId, { resolve, reject });
      socket.write(`${JSON.stringify({ id: lastId, source: String(run), args })}\n`);
    });
}
