#!/usr/bin/env node
const { readFileSync, writeFileSync } = require('node:fs');

const asksVersion = process.argv.length === 3 && ['--version', '-V'].includes(process.argv[2]);
if (!asksVersion || !printVersion())
  require('../dist/start.cjs').start(require.resolve('../dist/core.cjs'));

/** Answers before anything is loaded. If that fails, the program says why. */
function printVersion() {
  try {
    const { version } = JSON.parse(readFileSync(`${__dirname}/../package.json`));
    writeFileSync(1, `${version}\n`);
    return true;
  } catch {
    return false;
  }
}
