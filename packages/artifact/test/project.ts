import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { folderWith, libraryFiles, type Files } from '@mcpward/fixtures/packages';
import { startRegistry, type Registry } from '@mcpward/fixtures/registry';
import { prepareCode, splitWords, type Code, type CodeRequest } from '../src';

/** A package whose command `tool` runs `code`. */
export function toolFiles(version: string, code = '', manifest = {}, under = ''): Files {
  return libraryFiles('tool', version, { code, under, manifest: { bin: 'index.js', ...manifest } });
}

interface Project extends Omit<Registry, 'env'> {
  root: string;
  env: Record<string, string | undefined>;
  prepare: (line: string, request?: Partial<CodeRequest>) => Promise<Code>;
  /** Gives what the command prints. */
  start: (code: Code) => Promise<string>;
}

/** An empty project, with the real npm and a registry of its own. */
export async function project(): Promise<Project> {
  const registry = await startRegistry();
  const root = folderWith({ 'package.json': '{"name":"app"}' });
  const env: Record<string, string | undefined> = { PATH: process.env.PATH, ...registry.env };
  const prepare = (line: string, request: Partial<CodeRequest> = {}): Promise<Code> => {
    const [command = '', ...args] = splitWords(line);
    return prepareCode({ target: { command, args, cwd: root }, env, root, ...request });
  };
  const start = async (code: Code): Promise<string> => {
    const { command = '', args, env: added } = (await code.ready()) ?? {};
    const { stdout } = await promisify(execFile)(command, args, {
      cwd: root,
      env: { ...env, ...added },
    });
    return stdout.trim();
  };
  return { ...registry, root, env, prepare, start };
}

export function idsIn({ identity }: Code): string[] | undefined {
  return identity.artifact?.packages?.map(({ name, version }) => `${name}@${version}`);
}
