import { defineRule } from '@mcpward/model';

export const floatingReference = defineRule({
  id: 'identity/floating-reference',
  severity: 'warning',
  summary: 'The command names one exact release of its package or image.',
  help:
    'With `@latest`, a range, no version or an image tag, the same command runs new code as soon as ' +
    'someone publishes it, before any check has seen it. Write the exact version, or the image digest. ' +
    'A package that npx finds in the project is pinned by the project, and passes.',
  owasp: 'MCP04:2025',
  needs: ['identity', 'launch'],
  check({ identity: { artifact }, launch: { floating }, report, skip }) {
    if (!floating) {
      if (!artifact) skip('No package or image is named.');
      return;
    }
    if (artifact?.imageId !== undefined) {
      skip('The image was built locally, so it has no digest to name.');
      return;
    }
    report({
      message: `${floating.written} names no exact release; pin it as ${floating.pinned}.`,
      pointer: '/identity/artifact',
    });
  },
});
