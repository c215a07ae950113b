/** Run as a program. Prints, as literals, the regular expressions that the source puts together while it loads. */
import fs from 'node:fs';
import path from 'node:path';

const SOURCE = path.resolve(__dirname, '../../src');
/** Entry points run when they are loaded, and the editor's modules need VS Code. */
const NOT_LOADABLE = /^(?:editor\b|[^\\/]+$)|\bmain\.ts$|\.d\.ts$/;
const literals = new Set();

globalThis.RegExp = new Proxy(RegExp, {
  construct(target, [source, flags]) {
    const made = new target(source, flags);
    const caller = new Error().stack.split('\n')[2];
    if (caller.includes(SOURCE))
      literals.add(`${made}.test(""); // ${caller.slice(caller.indexOf(SOURCE) + SOURCE.length)}`);
    return made;
  },
});

void (async () => {
  for (const name of fs.readdirSync(SOURCE, { recursive: true, encoding: 'utf8' })) {
    if (name.endsWith('.ts') && !NOT_LOADABLE.test(name)) await import(path.join(SOURCE, name));
  }
  console.log([...literals].join('\n'));
})();
