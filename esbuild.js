const fs = require('node:fs');
const esbuild = require('esbuild');
const notices = require('./scripts/notices');

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  // The UMD build of jsonc-parser hides its requires from a bundler.
  mainFields: ['module', 'main'],
  alias: { '@secretlint/profiler': './src/base/no-profiler.ts' },
  minify: true,
  metafile: true,
  logLevel: 'warning',
};

/** Keeps the core out of the hook's bundle, which imports it from its own file on the rare call that needs it. */
const slowWorkApart = {
  name: 'slow-work-apart',
  setup(build) {
    build.onResolve({ filter: /\/slow-work$/ }, () => ({ path: './core/slow-work.mjs', external: true }));
  },
};

/** Each `import * as vscode` of an external module copies the whole API at the start. This makes it one copy. */
const oneEditorApi = {
  name: 'one-editor-api',
  setup(build) {
    const namespace = 'editor-api';
    build.onResolve({ filter: /^vscode$/ }, ({ path, namespace: from }) =>
      from === namespace ? { path, external: true } : { path, namespace },
    );
    build.onLoad({ filter: /^vscode$/, namespace }, () => ({ contents: "export * from 'vscode';" }));
  },
};

/** Likewise each default import of these two, which costs a hook two milliseconds. */
const noCopiesOfNode = {
  name: 'no-copies-of-node',
  setup(build) {
    const namespace = 'node-module';
    build.onResolve({ filter: /^node:(fs|path)$/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace } : { path, external: true },
    );
    build.onLoad({ filter: /.*/, namespace }, ({ path }) => ({ contents: `export default require('${path}');` }));
  },
};

/** Entry points that must start at once: each is one small CommonJS file. */
const launchers = {
  ...common,
  entryPoints: { extension: 'src/extension.ts', cli: 'src/cli.ts', hook: 'src/hooks/main.ts' },
  outdir: 'dist',
  format: 'cjs',
  plugins: [slowWorkApart, oneEditorApi, noCopiesOfNode],
  // As literals, such patterns are checked against the Unicode tables at every start, used or not.
  supported: { 'regexp-unicode-property-escapes': false },
};

/** Libraries written as CommonJS expect these, and an ES module has none. */
const COMMONJS_GLOBALS = `import { createRequire as _createRequire } from 'node:module';
const require = _createRequire(import.meta.url), __filename = import.meta.filename, __dirname = import.meta.dirname;`;

/** The core, split so that whatever is behind an `import()` is read only when it is used. */
const core = {
  ...common,
  entryPoints: {
    commands: 'src/cli/main.ts',
    worker: 'src/editor/worker/main.ts',
    'scan-thread': 'src/anchors/present/scan-thread.ts',
    'slow-work': 'src/hooks/slow-work.ts',
  },
  outdir: 'dist/core',
  outExtension: { '.js': '.mjs' },
  format: 'esm',
  splitting: true,
  // SQLite looks for its WebAssembly beside its own code.
  define: { __dirname: 'import.meta.dirname' },
  banner: { js: COMMONJS_GLOBALS },
};

fs.rmSync('dist', { recursive: true, force: true });
fs.cpSync('node_modules/node-sqlite3-wasm/dist/node-sqlite3-wasm.wasm', 'dist/core/node-sqlite3-wasm.wasm');
Promise.all([launchers, core].map(options => esbuild.build(options))).then(
  builds =>
    fs.writeFileSync('dist/NOTICES.txt', notices(builds.flatMap(({ metafile }) => Object.keys(metafile.inputs)))),
  () => process.exit(1),
);
