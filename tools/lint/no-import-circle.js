// The usual tools for this pass over `import type`, yet types in a circle tangle two files as much.
import { readFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import ts from 'typescript';

const resolution = { moduleResolution: ts.ModuleResolutionKind.Bundler, allowJs: true };

/** The imports of a file within its package. Those between packages have a rule of their own. */
function importsIn(file, text) {
  return ts.preProcessFile(text).importedFiles.flatMap(({ fileName, pos }) => {
    if (!fileName.startsWith('.')) return [];
    const { resolvedModule } = ts.resolveModuleName(fileName, file, resolution, ts.sys);
    return resolvedModule ? { target: resolve(resolvedModule.resolvedFileName), pos } : [];
  });
}

const known = new Map();

/** An editor keeps ESLint running, so what is known of a file holds only while its text does. */
function importsOf(file) {
  const text = readFileSync(file, 'utf8');
  if (known.get(file)?.text !== text) known.set(file, { text, imports: importsIn(file, text) });
  return known.get(file).imports;
}

/** The shortest chain of imports from one file to another, if there is one. */
function chainBetween(start, end) {
  const chains = new Map([[start, [start]]]);
  for (const [file, chain] of chains) {
    if (file === end) return chain;
    for (const { target } of importsOf(file)) {
      if (!chains.has(target)) chains.set(target, [...chain, target]);
    }
  }
}

export const noImportCircle = {
  meta: { type: 'problem', messages: { circle: 'This import leads back here: {{chain}}.' } },
  create: ({ filename, sourceCode, report }) => ({
    Program() {
      for (const { target, pos } of importsIn(filename, sourceCode.text)) {
        const chain = chainBetween(target, filename)
          ?.map((file) => relative(dirname(filename), file))
          .join(' → ');
        if (!chain) continue;
        report({ loc: sourceCode.getLocFromIndex(pos), messageId: 'circle', data: { chain } });
      }
    },
  }),
};
