#!/usr/bin/env node
const asksVersion = process.argv.length === 3 && ['--version', '-V'].includes(process.argv[2]);
if (!asksVersion || !printVersion()) await import('../dist/main.js');

/** Answers before anything is loaded. If that fails, the program says why. */
function printVersion() {
  const { readFileSync, writeFileSync } = process.getBuiltinModule('node:fs');
  try {
    const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url)));
    writeFileSync(1, `${version}\n`);
    return true;
  } catch {
    return false;
  }
}
