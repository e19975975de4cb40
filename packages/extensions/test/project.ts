import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { diffExtensions } from '../src/compare';
import { captureExtension, pinExtension } from '../src/index';
import type { Change, ExtensionPin } from '@mcpward/model';

/** By path: text, bytes, a link's target, a value to save as JSON, or `undefined` for no file. */
export type Files = Record<string, string | Buffer | URL | object | undefined>;

export const linkTo = (target: string): URL => new URL(`link:${target}`);

/** A folder that lasts as long as the test. */
export function folderWith(files: Files): string {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'mcpward-')));
  onTestFinished(() => rmSync(root, { recursive: true }));
  write(root, files);
  return root;
}

export function write(root: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    const file = join(root, path);
    mkdirSync(dirname(file), { recursive: true });
    rmSync(file, { force: true });
    if (content instanceof URL) symlinkSync(content.pathname, file);
    else if (typeof content === 'string' || Buffer.isBuffer(content)) writeFileSync(file, content);
    else if (content) writeFileSync(file, JSON.stringify(content, null, 2));
  }
}

export async function pinOf(project: string, path = '.'): Promise<ExtensionPin> {
  return pinExtension(await captureExtension(join(project, path), { project }), { project });
}

/** What changes in the extension at `path` when some files of a project are written again. */
export async function changesAfter(
  before: Files,
  edits: Files,
  path = '.claude',
): Promise<Change[]> {
  const project = folderWith(before);
  const pinned = await pinOf(project, path);
  write(project, edits);
  return diffExtensions(pinned, await pinOf(project, path)).map(({ change }) => change);
}

export const skill = (head = '', body = 'Summarise the notes.'): string =>
  `---\nname: notes\ndescription: Sums up notes.\n${head && `${head}\n`}---\n\n${body}\n`;

export const hook = (command: string, event = 'SessionStart', matcher?: string): object => ({
  hooks: { [event]: [{ matcher, hooks: [{ type: 'command', command }] }] },
});
