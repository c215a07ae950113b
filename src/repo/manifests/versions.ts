/** Compares the versions of prose ("Node 20", "Python 3.11+") with those of manifests, to the minor version. */

export interface Version {
  /** Major and, where given, minor. */
  parts: number[];
  /** `caret` allows any later version of the same major one. */
  kind: 'pin' | 'caret' | 'minimum';
}

/** One version for each alternative of `^18 || ^19`. Nothing for `*`, `latest`, a path or an upper bound. */
export function readRange(range: string): Version[] {
  return range.split('||').flatMap((alternative): Version[] => {
    const [, operator = '', major, minor] = /^([>=^~]{0,2}) *v?(\d+)(?:\.(\d+))?/.exec(alternative.trim()) ?? [];
    if (major === undefined) return [];
    const parts = (minor === undefined ? [major] : [major, minor]).map(Number);
    if (operator.startsWith('>')) return [{ parts, kind: 'minimum' }];
    return [{ parts, kind: /^(\^|~[>=])$/.test(operator) ? 'caret' : 'pin' }];
  });
}

/** Whether what a note says can be true of a project that declares this. */
export function agrees(said: Version, declared: Version): boolean {
  const order = compare(said.parts, declared.parts);
  // "3.11 or later" is not made false by developing on 3.13, only by demanding it.
  if (said.kind === 'minimum') return declared.kind === 'pin' || order >= 0;
  if (declared.kind === 'minimum') return order >= 0;
  return order === 0 || (declared.kind === 'caret' && order > 0 && said.parts[0] === declared.parts[0]);
}

export function isSameVersion(a: Version, b: Version): boolean {
  return compare(a.parts, b.parts) === 0;
}

/** Over the parts that both give. */
function compare(a: number[], b: number[]): number {
  return a.map((part, at) => part - (b[at] ?? part)).find(difference => difference !== 0) ?? 0;
}
