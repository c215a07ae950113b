/** The text of the scripts that start a copy of Nightjar with the first Node that is still there. */
import path from 'node:path';
import type { Surroundings } from '../../base/surroundings';
import { nightjarHome } from '../../project/site';
import { hookScript, launcherFile, shellWord } from './command';

const NOTICE = 'Nightjar writes this file, and rewrites it after an update.';
const NO_NODE = 'nightjar: Node.js was not found. Open the editor, or run "nightjar hooks install" again.';

export function scriptsFor(
  surroundings: Surroundings,
  copy: string,
  nodes: string[],
): { file: string; text: string }[] {
  const launcher = launcherFile(surroundings);
  const shell = { file: launcher, text: shellScript(nightjarHome(surroundings), copy, nodes) };
  if (surroundings.platform !== 'win32') return [shell];
  const bin = path.dirname(launcher);
  return [
    shell,
    { file: `${launcher}.cmd`, text: batchFile(bin, path.join(copy, 'cli.js'), nodes, 2) },
    // The agent takes status 2 for a refusal.
    { file: hookScript(surroundings), text: batchFile(bin, path.join(copy, 'hook.js'), nodes, 0) },
  ];
}

function shellScript(home: string, copy: string, nodes: string[]): string {
  return `#!/bin/sh
# ${NOTICE}
export NIGHTJAR_HOME=${shellWord(home)} ELECTRON_RUN_AS_NODE=1
entry=cli.js
[ "$1" = hook ] && entry=hook.js && shift
for node in ${nodes.map(shellWord).join(' ')} node; do
  command -v "$node" >/dev/null && exec "$node" ${shellWord(copy)}/$entry "$@"
done
echo '${NO_NODE}' >&2
[ $entry = hook.js ] || exit 2
`;
}

function batchFile(bin: string, entry: string, nodes: string[], statusWithoutNode: number): string {
  // cmd.exe reads the file in the console's code page, so the user's name must not have to be spelled in it.
  const fromBin = (file: string): string => {
    const relative = path.relative(bin, file).replaceAll('%', '%%');
    return path.isAbsolute(relative) ? relative : `%~dp0${relative}`;
  };
  return [
    '@echo off',
    `rem ${NOTICE}`,
    'setlocal DisableDelayedExpansion',
    'set "NIGHTJAR_HOME=%~dp0.."',
    'set ELECTRON_RUN_AS_NODE=1',
    // A bare `node` would be looked for in the project first.
    'for %%n in (node.exe) do set "NIGHTJAR_NODE=%%~$PATH:n"',
    ...nodes.toReversed().map(node => `if exist "${fromBin(node)}" set "NIGHTJAR_NODE=${fromBin(node)}"`),
    'if defined NIGHTJAR_NODE goto run',
    `echo ${NO_NODE} 1>&2`,
    `exit /b ${statusWithoutNode}`,
    ':run',
    `"%NIGHTJAR_NODE%" "${fromBin(entry)}" %*`,
    '',
  ].join('\r\n');
}
