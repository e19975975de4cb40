import { join } from 'node:path';
import type { Finding } from '@mcpward/model';
import { runRule, type RuleInput } from '@mcpward/model/internal';
import { captureExtension } from '../src/index';
import { extensionRules } from '../src/rules';
import { folderWith, type Files } from './project';

/** What the rules whose ids start in one way find in the extension at `path` of a project. */
export async function findingsIn(
  files: Files,
  prefix: string,
  { path = '.', ...input }: RuleInput & { path?: string } = {},
): Promise<Finding[]> {
  const project = folderWith(files);
  const extension = await captureExtension(join(project, path), { project });
  const derived = new Map<unknown, unknown>();
  const findings: Finding[] = [];
  for (const rule of extensionRules.filter(({ id }) => id.startsWith(prefix)))
    findings.push(...(await runRule(rule, { ...input, extension, derived })));
  return findings.filter(({ kind }) => kind === 'fault' || kind === 'error');
}

export const placeOf = ({ subject, location }: Finding): string =>
  `${subject.name}:${location?.line}`;
