import assert from 'node:assert/strict';
import fc from 'fast-check';
import { field, isPinned } from '../../../src/memory/metadata';
import { parseNote } from '../../../src/memory/note';
import { readRuleScope } from '../../../src/memory/rule-scope';

const parse = text => parseNote('/note.md', text);
const spans = text =>
  parse(text)
    .entries.flatMap(entry => entry.spans)
    .filter(span => span.kind !== 'text')
    .map(({ kind, text, line, column }) => `${kind} ${text} ${line}:${column}`);

describe('parsing a note', () => {
  it('gives each claim its range and headings', () => {
    const { entries, sections } = parse(
      '# Top\n\n## Build\n- one\n  more\n  - inner\n\nProse.\n\n| A | B |\n|---|---|\n| x | **y** |\n\n```sh\nmake\n```\n\n## End\n',
    );
    assert.deepEqual(
      entries.map(e => [e.kind, e.text, e.line, e.endLine, e.blockEndLine, e.parentLine]),
      [
        ['item', 'one more', 4, 5, 6, undefined],
        ['item', 'inner', 6, 6, 6, 4],
        ['paragraph', 'Prose.', 8, 8, 8, undefined],
        ['row', 'x | y', 12, 12, 12, undefined],
        ['code', 'make', 14, 16, 16, undefined],
      ],
    );
    assert.deepEqual(entries[3].headings, ['Top', 'Build']);
    assert.deepEqual(
      sections.map(s => [s.title, s.line, s.endLine]),
      [
        ['Top', 1, 18],
        ['Build', 3, 16],
        ['End', 18, 18],
      ],
    );
  });

  it('places code, links and wiki names, also twins and targets with spaces', () => {
    assert.deepEqual(spans('- a.ts `a.ts` `a.ts`\n  [T](my note.md) [[other]]'), [
      'code a.ts 1:9',
      'code a.ts 1:16',
      'link my note.md 2:7',
      'wiki other 2:21',
    ]);
    assert.deepEqual(spans('[T][ref]\n\n[ref]: note.md'), ['link note.md 3:8']);
  });

  it('keeps a placeholder inside its word, and marks struck text', () => {
    const [{ spans }] = parse('src/<name>/x.ts ~~`old`~~').entries;
    assert.deepEqual(
      spans.map(span => [span.text, span.struck]),
      [
        ['src/<name>/x.ts ', false],
        ['old', true],
      ],
    );
  });

  it('reads lists inside tags but nothing inside comments', () => {
    assert.deepEqual(
      parse('<!--\n- hidden\n-->\n<rules>\n- shown\n').entries.map(e => e.text),
      ['<rules>', 'shown'],
    );
  });

  it('reads CRLF and a byte-order mark like a clean file', () => {
    const clean = '---\nname: a\n---\n# T\n- `x`\n';
    const odd = parse(`\uFEFF${clean.replaceAll('\n', '\r\n')}`);
    assert.deepEqual({ ...odd, text: clean }, parse(clean));
  });

  it('puts every span where its text is, whatever the input', () => {
    const piece = fc.constantFrom(
      '`',
      '``',
      '[',
      ']',
      '(',
      ')',
      '[[',
      ']]',
      '*',
      '~~',
      '\\',
      '|',
      '\n',
      '\n\n',
      '- ',
      '> ',
      '# ',
      ' ',
      '\t',
      'a',
      'b.md',
      '記',
      '<!--',
      '-->',
      '<x>',
      '&amp;',
      '---',
      '```',
      '\r',
      '!',
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), pieces => {
        const { entries, sections, lines } = parse(`${pieces.join('')}\n\n`);
        for (const { line, column, text } of [...entries, ...sections].flatMap(part => part.spans)) {
          assert.equal(lines[line - 1].slice(column - 1, column - 1 + text.length), text);
        }
      }),
      { numRuns: 3000 },
    );
  });
});

describe('front matter', () => {
  it('has its fields read at either level', () => {
    assert.equal(field(parse('---\ntype: user\n---\n'), 'type'), 'user');
    assert.equal(field(parse('---\nmetadata:\n  expires: 2026-01-02\n---\n'), 'expires'), '2026-01-02');
  });

  it('keeps fields and body when the YAML is invalid', () => {
    const note = parse('---\nname: a\ndescription: b: c\nmetadata:\n  pinned: true\n---\nBody\n');
    assert.deepEqual([note.frontMatter.fault.kind, note.frontMatter.fault.line], ['invalid', 3]);
    assert.deepEqual([field(note, 'description'), isPinned(note), note.entries[0].text], ['b: c', true, 'Body']);
  });

  it('never runs code', () => {
    assert.equal(parse('---js\n(globalThis.ran = true, {})\n---\n').frontMatter, undefined);
    assert.equal(parse('---\na: !!js/function "function(){}"\n---\n').frontMatter.fault.kind, 'invalid');
    assert.equal(globalThis.ran, undefined);
  });

  it('takes a rule between paragraphs for no front matter', () => {
    assert.equal(parse('# Title\n\n---\nSome words\n\n---\n').frontMatter, undefined);
  });
});

describe("a rule's scope", () => {
  const scopes = {
    'paths:\n  - "src/**/*.ts"': { globs: ['src/**/*.ts'] },
    'paths: "src/*.{ts,tsx}, lib/**"': { globs: ['src/*.{ts,tsx}', 'lib/**'] },
    'paths: **/*.ts': { globs: ['**/*.ts'] },
    'paths: []': { globs: [] },
    'paths:\n  - "**"': { globs: [] },
    'paths:\n  - **/*.ts': { globs: [], lost: 'invalid-yaml' },
    'globs: src/**': { globs: [], lost: 'globs-key' },
  };
  for (const [yaml, scope] of Object.entries(scopes)) {
    it(JSON.stringify(yaml), () => assert.deepEqual(readRuleScope(parse(`---\n${yaml}\n---\n`)), scope));
  }
});
