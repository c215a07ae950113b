#!/usr/bin/env node
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

// A hook runs at every step of the agent, and has no time for the argument parser or the loader of ES modules.
const [, , command, ...names] = process.argv;
if (command === 'hook' && !names.some(name => name.startsWith('-'))) {
  process.argv.splice(2, 1);
  createRequire(__filename)('./hook.js');
} else {
  void import(pathToFileURL(path.join(__dirname, 'core', 'commands.mjs')).href);
}
