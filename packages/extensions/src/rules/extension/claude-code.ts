import { defineRule } from '@mcpward/model';
import { placeIn } from '../../read/place';

export const claudeCode = defineRule({
  id: 'extension/claude-code',
  severity: 'error',
  needs: ['extension', 'validations'],
  summary: 'Each version in `checks.extensions.claude_code` accepts the plugin.',
  help:
    'Your users run many versions of Claude Code, and an older one refuses a whole plugin for a key ' +
    'that a newer one added. This runs `claude plugin validate --strict` of each listed version. Put ' +
    'right what it reports, or take the version off the list.',
  check({ extension, validations, report, pass, skip, cannotCheck }) {
    const place = (path?: string, keys = ''): Partial<ReturnType<typeof placeIn>> => {
      const file = extension.files.find((one) => one.path === path);
      const steps = keys.split(/[.[\]]+/).filter(Boolean);
      return file
        ? placeIn(extension, file, {
            path: steps.map((step) => (/^\d+$/.test(step) ? Number(step) : step)),
          })
        : {};
    };
    if (validations.length === 0) skip('It holds no plugin or marketplace for Claude Code.');
    for (const { validator, file, problems, failure } of validations) {
      if (failure)
        cannotCheck({
          ...place(file),
          ...failure,
          message: `${validator} could not be asked. ${failure.message}`,
        });
      else if (problems.length === 0) pass({ ...place(file), message: `${validator} accepts it.` });
      for (const { file: own, text } of problems) {
        const keys = /^([\w.[\]-]+): /.exec(text)?.[1];
        report({
          ...place(file),
          ...place(own, keys),
          message: `${validator} rejects it: ${text}`,
        });
      }
    }
  },
});
