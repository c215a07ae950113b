/** `nightjar check` against ctxlint, each as a whole process, on repositories whose agents' memory is committed. */
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CLI } from '../test/support/sandbox';
import { CACHE, checkOut, inEmptyHome } from './checkouts';
import { median, ratio, timedNode, type Options, type Row } from './measure';
import { corpus } from './repositories.json';

const PEER = '@yawlabs/ctxlint';
const PEER_VERSION = '0.14.1';
const ROUNDS = 3;

function installPeer(): string {
  const dir = path.join(CACHE, `ctxlint-${PEER_VERSION}`);
  const program = path.join(dir, 'node_modules', PEER, 'dist', 'index.js');
  if (!fs.existsSync(program)) {
    fs.mkdirSync(dir, { recursive: true });
    execSync(`npm install --prefix . --ignore-scripts --no-audit --no-fund ${PEER}@${PEER_VERSION}`, { cwd: dir });
  }
  return program;
}

function round(dir: string, peerProgram: string) {
  return inEmptyHome(dir, place => {
    const peer = timedNode(place, [peerProgram, '--format', 'json']);
    const first = timedNode(place, [CLI, 'check', '--json']);
    const repeated = timedNode(place, [CLI, 'check', '--json']);
    const { stores, remarks } = JSON.parse(first.stdout);
    assert.ok(JSON.parse(peer.stdout).files.length > 0, `ctxlint read no file in ${dir}`);
    assert.ok(
      stores.some(store => store.entries > 0),
      `Nightjar read no entry in ${dir}`,
    );
    assert.deepEqual(remarks, []);
    assert.equal(repeated.stdout, first.stdout);
    return { peer: peer.ms, first: first.ms, repeated: repeated.ms };
  });
}

export function benchCorpus(options: Options): Row[] {
  const peerProgram = installPeer();
  const results = corpus.map(repository => {
    const dir = checkOut(repository, options);
    const rounds = Array.from({ length: ROUNDS }, () => round(dir, peerProgram));
    const times = (of: keyof (typeof rounds)[number]) => rounds.map(each => each[of]);
    return {
      first: ratio(`  ${repository.name}`, times('first'), times('peer')),
      repeated: ratio(`  ${repository.name}`, times('repeated'), times('peer')),
    };
  });
  const overall = (run: 'first' | 'repeated', limit: number): Row[] => {
    const rows = results.map(each => each[run]);
    const measured = median(rows.map(row => row.measured));
    return [{ name: `${run} check against ctxlint, median of these`, measured, unit: 'x', limit }, ...rows];
  };
  return [...overall('first', 1), ...overall('repeated', 0.2)];
}
