import { fstatSync } from 'node:fs';
import { resolve } from 'node:path';
import { refuseOverwrites, type FileUse } from '@mcpward/files';
import type { ProjectOptions } from '../project';
import { destinationsOf, type ReportOptions } from '../report/destinations';
import { roles } from './roles';

interface Flags extends ProjectOptions, ReportOptions {
  log?: string;
  record?: string;
  installed?: boolean;
  updateGolden?: boolean;
}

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
  await refuseOverwrites([
    ...outputs,
    ...(await projectFiles(command, flags, operands, writtenRole)),
  ]);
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
