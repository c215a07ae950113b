/** Edits to JSON that leave every other byte alone, and of which the second takes back the first. */
import { applyEdits, format, modify, type JSONPath, type Node } from 'jsonc-parser';

/** Sets a value; the index -1 appends to a list. The library's own formatting would also lay out the neighbours anew. */
export function withValue(text: string, path: JSONPath, value: unknown): string {
  const [edit] = modify(text, path, value, {});
  if (!edit) return text;
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const edited = applyEdits(text, [edit]);
  const [start, end] = [edit.offset, edit.offset + edit.content.length];
  const spacing = format(edited, undefined, { insertSpaces: !indent.startsWith('\t'), tabSize: indent.length });
  return applyEdits(
    edited,
    spacing.filter(({ offset }) => offset >= start && offset <= end),
  );
}

/** Takes a node out, and with it each list or object that this leaves empty, short of the top one. */
export function without(text: string, node: Node): string {
  const { parent } = node;
  if (!parent) return applyEdits(text, [{ offset: node.offset, length: node.length, content: '{}' }]);
  const siblings = parent.children ?? [];
  if (parent.type === 'property' || siblings.length === 1) return without(text, parent);
  const [before, after] = [siblings[siblings.indexOf(node) - 1], siblings[siblings.indexOf(node) + 1]];
  if (before) return text.slice(0, before.offset + before.length) + text.slice(node.offset + node.length);
  return text.slice(0, node.offset) + text.slice(after?.offset);
}
