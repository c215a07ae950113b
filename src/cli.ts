#!/usr/bin/env node
import path from 'node:path';
import { pathToFileURL } from 'node:url';

void import(pathToFileURL(path.join(__dirname, 'core', 'commands.mjs')).href);
