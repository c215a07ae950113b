/** The files that a shell command edits by hand. A generator's output is no such edit: a guard often asks for just that. */
import path from 'node:path';
import { inBash } from '../text/powershell';
import { invocationsIn, type Invocation } from '../text/shell';
import type { GuardedCall } from './call';

/** Their output is text that the command itself gives or reworks. */
const TEXT_WRITERS = ['echo', 'printf', 'cat', 'sed', 'awk', 'jq', 'write-output'];
const CMDLETS = ['set-content', 'add-content', 'out-file'];
const IN_PLACE = /^-[Elnprsuz\d]*i|^--in-place/;
const BEFORE_SCRIPT = /^-[A-Za-z\d]*[ef]$|^--(?:expression|file)$/;
/** A variable, the home or the last folder, which only the shell can resolve. */
const UNKNOWN = /^[~-]|\$/;

export function editedInShell({ command = '', shell, cwd }: GuardedCall): string[] {
  let folder = cwd;
  const resolved = (name: string): string | undefined => {
    if (UNKNOWN.test(name)) return undefined;
    return path.isAbsolute(name) ? name : folder && path.resolve(folder, name);
  };
  return invocationsIn(inBash(shell, command)).flatMap(invocation => {
    if (['cd', 'set-location'].includes(invocation.program)) folder = resolved(invocation.args.at(-1) ?? '~');
    return editedBy(invocation).flatMap(name => resolved(name) ?? []);
  });
}

function editedBy({ program, args, outputs = [] }: Invocation): string[] {
  const plain = args.filter((arg, at) => /^[^-]/.test(arg) && !BEFORE_SCRIPT.test(args[at - 1] ?? ''));
  if (program === 'tee') return plain;
  if (CMDLETS.includes(program)) {
    const named = args.filter((_, at) => /^-(?:Literal|File)?Path$/i.test(args[at - 1] ?? ''));
    return named.length > 0 ? named : args.filter(arg => !arg.startsWith('-')).slice(0, 1);
  }
  if (['sed', 'perl'].includes(program) && args.some(arg => IN_PLACE.test(arg))) {
    return args.some(arg => BEFORE_SCRIPT.test(arg)) ? plain : plain.slice(1);
  }
  return TEXT_WRITERS.includes(program) ? outputs : [];
}
