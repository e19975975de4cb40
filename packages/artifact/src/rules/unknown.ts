import { defineRule, listOf, type Artifact } from '@mcpward/model';

const remedies: Record<Artifact['kind'], string> = {
  npm: 'Install it in the project and run its bin, or run an exact version with npx.',
  pypi: 'Ask for an exact version.',
  image: 'Name the image by its digest.',
};

export const unknown = defineRule({
  id: 'identity/unknown',
  severity: 'warning',
  summary: 'It is known which code the server runs.',
  help:
    'An unchanged contract does not mean unchanged code. Where the version or the digest of a package ' +
    'or image cannot be found on this machine, a swap would go unseen. A script or binary that belongs ' +
    'to no package is skipped, so that its author is not warned of every edit: name its files under ' +
    '`pin` to have them checked.',
  owasp: 'MCP04:2025',
  needs: 'identity',
  check({ identity: { endpoint, artifact, files }, report, skip }) {
    if (endpoint !== undefined) skip(describeRemote(endpoint));
    else if (!artifact && !files)
      skip('Which code runs is unknown: the command names no package, and `pin` no files.');
    if (!artifact) return;
    const gap = gapIn(artifact);
    if (gap === undefined) return;
    report({
      message: `The ${gap} of ${artifact.name} is unknown, so new code would go unseen.`,
      pointer: '/identity/artifact',
      remedy: remedies[artifact.kind],
    });
  },
});

/** A variable is pinned by its name, so the lock does not say where it leads. */
function describeRemote(endpoint: string): string {
  const variables = new Set(Array.from(endpoint.matchAll(/\$\{(\w+)/g), ([, name]) => name ?? ''));
  if (variables.size === 0)
    return 'Which code a remote server runs is unknown: only its endpoint is pinned.';
  return `Which remote server answers is unknown: the URL is pinned as ${endpoint}, so a new value of ${listOf([...variables])} would go unseen.`;
}

function gapIn({ kind, version, digest, imageId }: Artifact): string | undefined {
  if (digest !== undefined || imageId !== undefined) return undefined;
  if (version === undefined) return 'version';
  // PyPI never lets a file be replaced, and no digest is taken of a Python package.
  return kind === 'pypi' ? undefined : 'digest';
}
