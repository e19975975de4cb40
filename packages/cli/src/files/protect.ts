import { fstatSync, type BigIntStats } from 'node:fs';
import { stat } from 'node:fs/promises';
import { relative, resolve } from 'node:path';
import { followLinks } from '@mcpward/files';
import { McpwardError } from '@mcpward/model';
import type { Flags } from '../actions';
import { destinationsOf } from '../report/destinations';
import { roles, type FileUse } from './use';

/** Refuses a command line on which an output would overwrite an input, or another output. */
export async function protectFiles(
  command: string,
  flags: Flags,
  operands: readonly string[],
): Promise<void> {
  const outputs = outputsOf(flags);
  const writtenRole = writtenRoleOf(command, flags);
  if (outputs.length === 0 && writtenRole === undefined) return;

  const { projectFiles } = await import('./project-files');
  const uses = [...outputs, ...(await projectFiles(command, flags, operands, writtenRole))];
  const identities = await Promise.all(uses.map(({ file }) => identityOf(file)));
  for (const [index, output] of uses.entries()) {
    if (!output.isWritten || identities[index] === undefined) continue;
    const other = uses.find(
      ({ role }, at) => role !== output.role && identities[at] === identities[index],
    );
    if (other) throw clash(output, other);
  }
}

/** The files that flags name as outputs, and the one that the shell may have put behind stdout. */
function outputsOf({ log, record, ...flags }: Flags): FileUse[] {
  const stdout = 'the standard output';
  const outputs = destinationsOf(flags).flatMap(({ format, file }, index, all): FileUse[] => {
    if (file === undefined)
      return fstatSync(1).isFile() ? [{ file: '/dev/stdout', role: stdout }] : [];
    // These are appended to, so they may be shared.
    if (/^\/dev\/(stdout|stderr|fd\/[12])$/.test(file)) return [{ file, role: stdout }];
    const isFirst = all.findIndex((other) => other.format === format) === index;
    return [{ file, role: `${isFirst ? 'the' : 'another'} ${format} report` }];
  });
  if (log) outputs.push({ file: resolve(log), role: "the guard's log" });
  if (record) outputs.push({ file: resolve(record), role: roles.recording });
  return outputs.map((output) => ({ ...output, isWritten: true }));
}

/** The kind of project file that a command writes. */
function writtenRoleOf(command: string, { updateGolden }: Flags): string | undefined {
  if (command === 'init') return roles.config;
  if (command === 'baseline') return roles.lock;
  return updateGolden ? roles.golden : undefined;
}

/** The same for every route to one file, even one yet to be written. A device or a pipe has none. */
async function identityOf(file: string): Promise<string | undefined> {
  const statOf = (path: string): Promise<BigIntStats | undefined> =>
    stat(path, { bigint: true }).catch(() => undefined);
  const path = await followLinks(file).catch(() => file);
  const stats = (await statOf(file)) ?? (await statOf(path));
  if (stats) return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  return process.platform === 'linux' ? path : path.toLowerCase();
}

function clash(output: FileUse, other: FileUse): McpwardError {
  const path = relative('.', other.file);
  return new McpwardError(`Writing ${output.role} would overwrite ${other.role}, ${path}.`, {
    remedy: `Nothing was started or written. Give ${output.role} a file of its own.`,
  });
}
