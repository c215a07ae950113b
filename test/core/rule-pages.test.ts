/** Each rule has a test and a page, and the page's examples are true. CONTRIBUTING.md says how one is written. */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import MarkdownIt from 'markdown-it';
import { RULES } from '../../src/rules';
import { flagged } from '../support/check';
import { sandbox } from '../support/sandbox';

const ROOT = path.resolve(__dirname, '../..');

/** The code blocks under a heading, each with the paragraph that leads into it with a colon. */
function blocksUnder(page, heading) {
  const section = page.split(/^(?=## (?:Wrong|Right)$)/m).find(text => text.startsWith(`## ${heading}\n`));
  assert.ok(section, `The page has no "## ${heading}"`);
  const all = new MarkdownIt().parse(section, {});
  const end = all.findIndex(({ type }, at) => at > 0 && type === 'heading_open');
  const tokens = end < 0 ? all : all.slice(0, end);
  const blocks = tokens.flatMap(({ type, info, content }, at) => {
    const above = tokens[at - 2]?.content ?? '';
    return /^(fence|code_block)$/.test(type) ? { info, content, caption: above.endsWith(':') ? above : '' } : [];
  });
  assert.ok(blocks.length > 0, `"## ${heading}" has no code block`);
  return blocks;
}

/** An item "… and so on to line 240" repeats the line above it, with its numbers counting up. */
function continued(text) {
  return text.replace(/^(.*)\n- … and so on to line (\d+)$/m, (_, line, last, offset) => {
    const length = Number(last) - text.slice(0, offset).split('\n').length + 1;
    return Array.from({ length }, (_, step) => line.replace(/\d+/g, first => Number(first) + step)).join('\n');
  });
}

/** The files as they first were, and what a later commit did to them. */
function filesOf(blocks) {
  const [first, later] = [{}, {}];
  for (const { info, content, caption } of blocks) {
    const [file = 'memory/MEMORY.md', movedTo] = [...caption.matchAll(/`(\S+\.\w+)`/g)].map(([, name]) => name);
    const text = continued(content);
    const side = other => text.replace(new RegExp(`^[${other}].*\\n|^.`, 'gm'), '');
    if (info === 'diff') [first[file], later[file]] = [side('+'), side('-')];
    else first[file] = caption.includes('UTF-16') ? Buffer.from(`\uFEFF${text}`, 'utf16le') : text;
    if (movedTo) [later[file], later[movedTo]] = [null, text];
  }
  return { first, later };
}

describe('the rules', () => {
  it('each have a page and a test, and nothing else has', () => {
    const named = extension => RULES.map(({ id }) => id + extension).sort();
    assert.deepEqual(fs.readdirSync(path.join(ROOT, 'docs/rules')).sort(), named('.md'));
    assert.deepEqual(fs.readdirSync(path.join(ROOT, 'test/core/rules')).sort(), named('.test.ts'));
  });

  for (const { id, severity } of RULES) {
    it(`${id} flags the wrong example of its page, and not the right one`, async () => {
      const page = fs.readFileSync(path.join(ROOT, 'docs/rules', `${id}.md`), 'utf8');
      const [wrong, right] = ['Wrong', 'Right'].map(heading => filesOf(blocksUnder(page, heading)));
      const box = sandbox();
      box.commit('2026-03-02', wrong.first);
      box.commit('2026-06-01', wrong.later);
      if (box.exists('reply.json'))
        await box.api().verify.takeAnswer(box.read('reply.json').replaceAll('memory/', `${box.path('memory')}/`));
      const found = await flagged(box, id);
      assert.ok(
        found.some(each => each.split(' ')[1] === severity),
        `No ${severity} among: ${found}`,
      );

      box.write(right.first).commit('2026-09-01', right.later);
      assert.deepEqual(await flagged(box, id), []);
    });
  }
});
