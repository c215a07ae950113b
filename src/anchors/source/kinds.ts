import { extensionOf } from '../../repo/path-set';

const PROSE = 'md mdx mdc markdown rst txt adoc org tex log patch diff po ipynb';
const DATA = 'lock sum snap map csv tsv jsonl ndjson svg golden';
const BINARY =
  'png jpg jpeg gif webp ico icns pdf zip gz tgz jar wasm woff woff2 ttf otf mp3 mp4 mov wav bin db sqlite';
const NOT_SOURCE = new Set(`${PROSE} ${DATA} ${BINARY}`.split(' '));

const NOT_OURS = /(?:^|\/)(?:node_modules|vendor|third[_-]party)\/|[.-](?:min|lock)\.\w+$/;
const DOCUMENTATION = /^(?:docs?|wiki)\/.*\.(?:html|json)$|(?:^|\/)(?:LICENSE|NOTICE|CHANGELOG|README)$/;
const TEST =
  /(?:^|\/)(?:tests?|specs?|__tests__|__mocks__|e2e|testdata|fixtures?|examples?)\/|[._-](?:test|spec)\.\w+$/i;

const SETTINGS = /\.(?:ya?ml|json|toml|ini|xml|config\.\w+)$/;

/** Code and configuration: the files in which a name counts as being in use. */
export function isSource(path: string): boolean {
  return !NOT_SOURCE.has(extensionOf(path)) && !NOT_OURS.test(path) && !DOCUMENTATION.test(path);
}

export function isTest(path: string): boolean {
  return TEST.test(path);
}

export function isFixture(path: string): boolean {
  return /(?:^|\/)(?:_*fixtures?_*|testdata|tests?\/data)\//i.test(path);
}

export function isSettings(path: string): boolean {
  return SETTINGS.test(path);
}

/** The program itself, as opposed to its tests and the settings of its tools. */
export function isProgram(path: string): boolean {
  return !isTest(path) && !SETTINGS.test(path);
}
