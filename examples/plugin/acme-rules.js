// @ts-check
// The house rules of an imaginary company. The types are comments, so nothing need be installed.

/** @type {import('@mcpward/model').ContractRule} */
export const needsTitle = {
  id: 'acme/needs-title',
  severity: 'error',
  summary: 'Every tool has a short title.',
  help: 'Our approval dialog shows the title on one line. Give the tool a `title` of a few words.',
  optionsSchema: {
    type: 'object',
    properties: { max_length: { type: 'integer', minimum: 1 } },
    additionalProperties: false,
  },
  check({ contract, options, report }) {
    const most = Number(options.max_length ?? 40);
    for (const { name, title } of contract.tools ?? []) {
      if (typeof title === 'string' && title !== '' && title.length <= most) continue;
      report({
        subject: { kind: 'tool', name },
        pointer: '/title',
        message: `The tool needs a title of 1 to ${most} characters.`,
      });
    }
  },
};

/** @type {import('@mcpward/model').ConnectionRule} */
export const healthy = {
  id: 'acme/healthy',
  severity: 'error',
  summary: 'The `health` tool reports no error.',
  help: 'Our monitoring calls `health` with no arguments. Put right what its answer names.',
  needs: 'connection',
  async check({ connection, whyNotCallable, report, skip }) {
    const reason = whyNotCallable('health');
    if (reason !== undefined) return skip(`\`health\` was not called: ${reason}.`);

    const reply = await connection.request('tools/call', { name: 'health', arguments: {} });
    const result = /** @type {{ isError?: unknown } | null | undefined} */ (reply.result);
    if (result && result.isError !== true) return;
    report({
      subject: { kind: 'tool', name: 'health' },
      message: 'The call failed.',
      evidence: reply.text,
    });
  },
};

/** @type {import('@mcpward/model').Plugin} */
export default { name: 'acme', rules: [needsTitle, healthy] };
