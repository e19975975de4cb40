import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import {
  extensionName,
  findInstalledExtensions,
  isExtensionFile,
  isPluginId,
} from '@mcpward/extensions';
import { couldNotCheck, inputRule } from '@mcpward/gate/internal';
import { McpwardError, type ExtensionFile } from '@mcpward/model';
import type { Project } from '../project';
import { capture, surroundingsOf, type Captured } from './capture';
import type { ExtensionEntry } from './entry';

/** Whether an operand of `scan` names an extension. */
export function namesExtension({ cwd }: Project, operand: string): boolean {
  const path = resolve(cwd, operand);
  if (!existsSync(path)) return isPluginId(operand) && !/\.jsonl?$/.test(operand);
  return statSync(path).isDirectory() || isExtensionFile(path);
}

/** Reads all that is there, what git ignores too. */
export async function captureForScan(
  project: Project,
  configured: readonly ExtensionEntry[],
  operands: readonly string[],
  { installed }: { installed?: boolean },
): Promise<Captured[]> {
  const here = { root: project.cwd, env: project.env, home: homedir(), except: [project.lockPath] };
  const typed = new Set(
    operands
      .filter((operand) => namesExtension(project, operand))
      .map((path) => extensionName(path, here)),
  );
  const found = installed ? await findInstalledExtensions(here) : [];
  const captured: Captured[] = [];
  for (const entry of configured)
    captured.push(await capture(project, entry, surroundingsOf(project)));
  for (const name of new Set([...typed, ...found])) {
    if (!project.isSelected(name) || configured.some((entry) => entry.name === name)) continue;
    const one = await capture(project, { name }, here);
    // The lists of servers that were only found are scanned by starting them.
    const isRead = ({ kind }: ExtensionFile): boolean => typed.has(name) || kind !== 'servers';
    if (one.extension?.files.some(isRead) ?? true) captured.push(one);
    else if (typed.has(name))
      captured.push({ ...one, extension: undefined, findings: [nothingIn(name)] });
  }
  return captured;
}

function nothingIn(name: string): Captured['findings'][number] {
  const error = new McpwardError(
    `${name} holds no plugin, skill, hook, settings or instruction file.`,
    { remedy: 'Check the path.' },
  );
  return { ...couldNotCheck(inputRule, name, error), subject: { kind: 'extension', name } };
}
