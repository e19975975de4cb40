import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Options } from 'tsup';

type EsbuildPlugin = NonNullable<Options['esbuildPlugins']>[number];

/** One import or re-export of named values, as Prettier writes it. */
const statements = /^(import|export) \{([^}]*)\} from '([^']+)';/gm;

/**
 * esbuild puts all that a package's entry re-exports within reach of whoever imports one name from
 * it, so asking for a small function would load the whole package. This points each name that is
 * imported from a sibling at the file that declares it.
 *
 * To `import` one of its own modules, Node reads every export, and so loads all the parts that the
 * module had put off, such as Web Crypto. So of those, only the names in use are taken.
 */
export const directImports: EsbuildPlugin = {
  name: 'direct-imports',
  setup(build) {
    async function homeOf(name: string, specifier: string, importer: string): Promise<string> {
      const resolveDir = dirname(importer);
      const { path } = await build.resolve(specifier, { kind: 'import-statement', resolveDir });
      if (!path.endsWith('.ts')) return path || specifier;
      for (const [, verb, list = '', from = ''] of readFileSync(path, 'utf8').matchAll(
        statements,
      )) {
        if (verb === 'export' && valuesIn(list).includes(name)) return homeOf(name, from, path);
      }
      return path;
    }

    build.onLoad({ filter: /\.ts$/, namespace: 'file' }, async ({ path }) => {
      let contents = readFileSync(path, 'utf8');
      for (const [statement, verb = '', list = '', from = ''] of contents.matchAll(statements)) {
        if (from.startsWith('node:')) {
          const names = valuesIn(list).join().replaceAll(' as ', ':');
          const taken = `const { ${names} } = process.getBuiltinModule('${from}');`;
          contents = contents.replace(statement, () => (names ? taken : ''));
        }
        if (!from.startsWith('@mcpward/')) continue;
        const direct = valuesIn(list).map(async (value) => {
          const home = await homeOf(value.replace(/ as .*/, ''), from, path);
          return `${verb} { ${value} } from ${JSON.stringify(home)};`;
        });
        const replacement = (await Promise.all(direct)).join(' ');
        contents = contents.replace(statement, () => replacement);
      }
      return { contents, loader: 'ts' };
    });
  },
};

function valuesIn(list: string): string[] {
  const names = list.split(',').map((name) => name.trim());
  return names.filter((name) => name !== '' && !name.startsWith('type '));
}
