import { asArray, asObject, type JsonObject } from '@mcpward/model';
import { extensionRule } from '../define';

export const unpinnedSource = extensionRule({
  id: 'extension/unpinned-source',
  severity: 'warning',
  owasp: 'MCP04:2025',
  summary: 'Every remote source in a marketplace names a commit, a digest or an exact version.',
  help:
    'A branch or a tag can be moved, so users get whatever is there on the day, and nothing in the ' +
    'marketplace changes. Add `sha` to a git source, `sha256` to an archive, or an exact `version` to a package.',
  check({ files, fault }) {
    for (const file of files.filter(({ kind }) => kind === 'marketplace')) {
      for (const [index, entry] of asArray(asObject(file.data).plugins).entries()) {
        const { name, source } = asObject(entry);
        const lacks = lackOf(asObject(source));
        if (lacks)
          fault(file, {
            path: ['plugins', index, 'source'],
            message: `The source of ${String(name)} names no ${lacks}.`,
          });
      }
    }
  },
});

function lackOf({ source, sha, sha256, version }: JsonObject): string | undefined {
  if (source === 'github' || source === 'url' || source === 'git-subdir')
    return sha === undefined ? 'commit' : undefined;
  if (source === 'archive') return sha256 === undefined ? 'digest' : undefined;
  if (source === 'command') return 'fixed content, since a command makes it at each start';
  const isExact = typeof version === 'string' && /^\d+\.\d+\.\d+([-+][\w.+-]+)?$/.test(version);
  return source === 'npm' && !isExact ? 'exact version' : undefined;
}
