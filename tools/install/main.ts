// Installs the packages as their users would: outside the checkout, with nothing published.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { libraries } from '../packages';
import { checkCliTarball, checkGitInstall } from './cli';
import { checkLibraries, checkStandsAlone } from './libraries';
import { checkTarball, packAll } from './tarballs';

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'mcpward-install-')));
process.once('exit', () => rmSync(scratch, { recursive: true }));

function prove(claim: string, check: (folder: string) => void): void {
  try {
    check(join(mkdtempSync(join(scratch, 'proof-')), 'project'));
    console.log(`ok    ${claim}`);
  } catch (error) {
    console.log(`FAIL  ${claim}\n`, error);
    process.exitCode = 1;
  }
}

const tarballs = packAll(scratch);

for (const [name, tarball] of Object.entries(tarballs)) {
  prove(`${name} passes publint and attw, and has the licence`, () => checkTarball(tarball));
}
prove('the libraries import with correct types', (folder) => checkLibraries(folder, tarballs));
for (const library of libraries) {
  prove(`${library.name} loads alone, and brings nothing needless`, (folder) =>
    checkStandsAlone(folder, library, tarballs),
  );
}
prove('the CLI works from its tarball alone', (folder) => checkCliTarball(folder, tarballs));
prove('the CLI works when installed from git', checkGitInstall);
