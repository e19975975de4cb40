#!/usr/bin/env node
const { readFileSync, writeFileSync } = require('node:fs');
const path = require('node:path');

const folder = path.join(__dirname, '..');
const asksVersion = process.argv.length === 3 && ['--version', '-V'].includes(process.argv[2]);
if (!asksVersion || !printVersion()) require('../dist/start.cjs').start(folder);

/** Answers before anything is loaded. If that fails, the program says why. */
function printVersion() {
  try {
    const { version } = JSON.parse(readFileSync(path.join(folder, 'package.json')));
    writeFileSync(1, `${version}\n`);
    return true;
  } catch {
    return false;
  }
}
