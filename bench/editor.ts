/** Activation, and the time from a save until the marks are current, in a real VS Code. */
import fs from 'node:fs';
import { layOutExample } from '../src/example/lay-out';
import { openEditor } from '../test/editor/support/editor';
import { obtainEditor } from '../test/editor/support/obtain';
import { sandbox } from '../test/support/sandbox';
import { median, type Row } from './measure';

const STARTS = 5;
const ROUNDS = 9;
const INDEX = '.claude/memory/MEMORY.md';

/** These two run in the extension host. */
function activation() {
  const marks = globalThis.MonacoPerformanceMarks.getMarks();
  const at = name => marks.find(mark => mark.name === `code/extHost/${name}/nightjar.nightjar`).startTime;
  return (
    at('didLoadExtensionCode') - at('willLoadExtensionCode') + at('didActivateExtension') - at('willActivateExtension')
  );
}

/** Each round types a line and saves at once, so that no pause in the typing gives a check a head start. */
async function saves(vscode, { file, index, rounds, language }) {
  const run = vscode.commands.executeCommand;
  const note = await vscode.workspace.openTextDocument(index);
  const document = await vscode.workspace.openTextDocument(file);
  if (language) await vscode.languages.setTextDocumentLanguage(document, language);
  const editor = await vscode.window.showTextDocument(document);
  const isNote = file.endsWith('.md');
  const at = (where, text) => where.positionAt(where.getText().indexOf(text) + 1);
  const lost = round => `lost-${document.languageId}${round}.md`;
  const hasWarning = round =>
    vscode.languages.getDiagnostics(document.uri).some(({ message }) => message.includes(lost(round)));
  // Gutter marks follow typing without a check. The note's link to the declaration needs one, so it is the last.
  const leadsToDeclaration = async () => {
    const [link] = await run('vscode.executeDefinitionProvider', note.uri, at(note, 'cartTotal'));
    return link?.targetRange.start.line === at(document, 'function cartTotal').line;
  };
  const isCurrent = isNote ? hasWarning : leadsToDeclaration;
  const pause = ms => new Promise(resolve => setTimeout(resolve, ms));
  // Each check renews the diagnostics. To ask the window again and again instead would keep it busy.
  const nextResult = async () => {
    const firstDiagnostic = () => vscode.languages.getDiagnostics((isNote ? document : note).uri)[0];
    const [old, start] = [firstDiagnostic(), performance.now()];
    while (firstDiagnostic() === old) {
      if (performance.now() - start > 60_000) throw new Error(`The marks of ${file} never became current.`);
      await pause(2);
    }
    return performance.now();
  };
  const { monitorEventLoopDelay } = process.getBuiltinModule('node:perf_hooks');
  const delay = monitorEventLoopDelay({ resolution: 1 });
  const times = [];

  await pause(3000);
  for (let round = 0; round < rounds; round++) {
    const text = isNote ? `- [Lost](${lost(round)})\n` : '// A comment\n';
    await editor.edit(edit => edit.insert(new vscode.Position(0, 0), text));
    await document.save();
    const saved = performance.now();
    let shown;
    do shown = await nextResult();
    while (!(await isCurrent(round)));
    times.push(shown - saved);
    await pause(1500);
    // At the first edit, VS Code's own Markdown support stalls the host that it shares with Nightjar.
    delay.enable();
  }
  delay.disable();
  return { times, blocked: delay.max / 1e6 };
}

function manyNotes() {
  const entries = note =>
    Array.from({ length: 20 }, (_, n) => `- Supplier s${note}x${n} ships crate c${n}y${note}; see \`src/cart.ts\`.\n`);
  return Object.fromEntries(
    Array.from({ length: 100 }, (_, note) => [`.claude/memory/supplier-${note}.md`, entries(note).join('')]),
  );
}

export async function benchEditor(): Promise<Row[]> {
  Object.assign(process.env, await obtainEditor());
  const box = sandbox();
  await layOutExample(box.dir, box.project().surroundings);
  const editor = await openEditor(box);
  const rows: Row[] = [];
  const report = (name, measured, limit?) => rows.push({ name, measured, unit: 'ms', limit });
  const measure = async (work, name, target, language?) => {
    await editor.command('nightjar.refresh');
    const plan = { file: box.path(name), index: box.path(INDEX), rounds: ROUNDS, language };
    const { times, blocked } = await editor.host(saves, plan);
    report(`${work}, until current (median)`, median(times), target);
    // VS Code's own Markdown extension shares the host, and stalls it whenever a note that is open as Markdown changes.
    if (name.endsWith('.md') && !language) report(`${work}, host blocked, also by VS Code's Markdown`, blocked);
    else report(`${work}, host blocked (longest)`, blocked, 50);
  };

  try {
    const starts = [];
    for (let start = 0; start < STARTS; start++) {
      if (start > 0) await editor.restart();
      await editor.statusItem('problem').waitFor();
      starts.push(await editor.host(activation));
    }
    report('activation, with loading the code (median)', median(starts), 50);
    await editor.showSidebar();
    await measure('save a note', INDEX, 100);
    await measure('save a source file', 'src/cart.ts', 100);
    await measure('save a note as plain text', INDEX, 100, 'plaintext');
    box.write({
      ...manyNotes(),
      [INDEX]: '# Memory\n',
      '.claude/agent-memory/scout/MEMORY.md': '# Memory\n',
    });
    await measure('save as plain text among 2,000 entries', '.claude/agent-memory/scout/MEMORY.md', 150, 'plaintext');
    return rows;
  } finally {
    await editor.close();
    fs.rmSync(box.home, { recursive: true, force: true, maxRetries: 5 });
  }
}
