import { posix } from 'node:path';
import { asObject, isObject, type JsonObject } from '@mcpward/model';
import { extensionRule, type Fault } from '../define';

const LONGEST = { name: 64, description: 1024, compatibility: 500 };

export const skillSpec = extensionRule({
  id: 'extension/skill-spec',
  severity: 'warning',
  summary: 'Every skill keeps to the limits of the Agent Skills specification.',
  help:
    'Claude Code loads such a skill all the same, but other clients may cut or refuse it. The limits ' +
    'are at https://agentskills.io/specification.',
  check({ files, bundle, fault }) {
    for (const file of files.filter(({ kind }) => kind === 'skill')) {
      const folder = posix.dirname(file.path);
      // An installed plugin's own folder is named after its version.
      const place =
        folder === file.plugin
          ? ''
          : posix.join(bundle.extension.folder?.replaceAll('\\', '/') ?? '', folder);
      for (const found of faultsOf(asObject(file.data), posix.basename(place))) fault(file, found);
    }
  },
});

function faultsOf(data: JsonObject, folder: string): Fault[] {
  const { name, metadata } = data;
  const faults: Fault[] = Object.entries(LONGEST).flatMap(([key, most]) => {
    const value = data[key];
    const length = typeof value === 'string' ? Array.from(value).length : 0;
    return length > most
      ? [{ path: [key], message: `\`${key}\` has ${length} characters, and the limit is ${most}.` }]
      : [];
  });
  if (typeof name === 'string' && name !== '') {
    const at = { path: ['name'], evidence: name };
    if (!/^[\p{Ll}\p{Lo}\d]+(-[\p{Ll}\p{Lo}\d]+)*$/u.test(name))
      faults.push({
        ...at,
        message:
          'The name must be lower-case letters and digits, with single hyphens between them.',
      });
    else if (!/^\.?$/.test(folder) && name !== folder)
      faults.push({ ...at, message: `The name is not that of its folder, ${folder}.` });
  }
  if (
    metadata !== undefined &&
    !(isObject(metadata) && Object.values(metadata).every((value) => typeof value === 'string'))
  )
    faults.push({ path: ['metadata'], message: '`metadata` must map keys to strings.' });
  return faults;
}
