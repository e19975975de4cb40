import { referenceOf } from '../launchers';
import { defineRule } from '@mcpward/model';
import { identityOptions } from './options';

export const floatingReference = defineRule({
  id: 'identity/floating-reference',
  severity: 'warning',
  summary: 'The command names one exact release of its package or image.',
  help:
    'With `@latest`, a range, no version or an image tag, the same command runs new code as soon as ' +
    'someone publishes it, before any check has seen it. Write the exact version, or the image digest. ' +
    'A package that npx finds in the project is pinned by the project, and passes.',
  owasp: 'MCP04:2025',
  async check({ options, report, skip }) {
    const { target, identity } = identityOptions(options);
    if (!target || 'url' in target || !identity?.artifact) {
      skip('No package or image is named.');
      return;
    }
    const { artifact } = identity;
    const env = { ...process.env, ...target.env };
    const { floating } = (await referenceOf(target, env, target.cwd ?? '.')) ?? {};
    if (!floating) return;
    if (artifact.imageId !== undefined) {
      skip('The image was built locally, so it has no digest to name.');
      return;
    }
    report({
      message: `${floating.written} names no exact release; pin it as ${floating.pinnedForm(artifact)}.`,
      pointer: '/identity/artifact',
    });
  },
});
