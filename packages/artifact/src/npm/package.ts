import { readFileSync } from 'node:fs';
import { readdir, readlink } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { asArray, asObject, type Artifact, type JsonObject } from '@mcpward/model';
import { digestFiles, digestText } from '../digest';

/** Added or renamed by the system or the package manager. */
const clutter = /^(?:\.git|\.gitignore|\.npmignore|\.DS_Store|__pycache__)$/;
/** Some servers keep their data beside their code, as the official memory server does. */
const serverState = /\.(?:log|jsonl|db|sqlite3?)(?:-wal|-shm|-journal)?$/;

/** The `package.json` in a folder; empty if there is none to read. */
export function manifestOf(folder: string): JsonObject {
  try {
    return asObject(
      JSON.parse(new TextDecoder().decode(readFileSync(join(folder, 'package.json')))),
    );
  } catch {
    return {};
  }
}

export async function describePackage(folder: string): Promise<Artifact> {
  const manifest = manifestOf(folder);
  const version = textOf(manifest.version);
  const repository = textOf(manifest.repository, 'url')?.replace(/\/\/[^/]*@/, '//');
  const author = textOf(manifest.author, 'name');
  const digest = await digestPackage(folder, manifest).catch(() => undefined);
  return {
    kind: 'npm',
    name: textOf(manifest.name) ?? basename(folder),
    ...(version && { version }),
    ...(digest && { digest }),
    ...(repository && { repository }),
    ...(author && { author }),
  };
}

/** A manifest field that is a string, or an object with a string under `key`. */
function textOf(field: unknown, key = ''): string | undefined {
  const value = asObject(field)[key] ?? field;
  return typeof value === 'string' ? value : undefined;
}

/** Covers the path and content of each file that the package ships, with its bundled dependencies. */
async function digestPackage(folder: string, manifest: JsonObject): Promise<string> {
  const declared = manifest.bundleDependencies ?? manifest.bundledDependencies;
  const bundled = declared === true ? Object.keys(asObject(manifest.dependencies)) : declared;
  const files: string[] = [];
  const links: string[][] = [];

  const walk = async (path: string): Promise<void> => {
    for (const entry of await readdir(join(folder, path), { withFileTypes: true })) {
      const child = `${path}/${entry.name}`;
      if (child === '/node_modules' || clutter.test(entry.name)) continue;
      if (entry.isDirectory()) await walk(child);
      else if (entry.isSymbolicLink()) links.push([child, await readlink(join(folder, child))]);
      else if (entry.isFile() && !serverState.test(entry.name)) files.push(child);
    }
  };
  await walk('');
  for (const name of asArray(bundled)) {
    if (manifestOf(join(folder, 'node_modules', String(name))).name === name) {
      await walk(`/node_modules/${String(name)}`);
    }
  }

  const digests = await digestFiles(files.map((path) => join(folder, path)));
  const listing = [...files.map((path) => [path, digests.get(join(folder, path))]), ...links];
  return digestText(
    listing
      .map((line) => JSON.stringify(line))
      .sort()
      .join('\n'),
  );
}
