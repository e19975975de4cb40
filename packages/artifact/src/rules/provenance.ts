import { defineRule } from '@mcpward/model';

export const provenance = defineRule({
  id: 'identity/provenance',
  severity: 'warning',
  summary: 'The attestation that the registry offers for the package is valid.',
  help:
    'npm can attest which repository and workflow built a release. mcpward verifies that offline, ' +
    'with the Sigstore root that it ships, and pins the builder. An attestation that fails is forged, ' +
    'or newer than that root. Where the registry offers none, the rule is skipped.',
  owasp: 'MCP04:2025',
  needs: ['identity', 'launch'],
  check({ identity: { artifact }, launch: { attestation }, report, skip }) {
    if (attestation?.state === 'invalid') {
      report({
        message: `The attestation of ${artifact?.name} ${artifact?.version} is not valid: ${attestation.reason}.`,
        pointer: '/identity/artifact',
        remedy:
          'Update mcpward, or name a newer trusted_root.json in MCPWARD_SIGSTORE_ROOT. If it still fails, tell the publisher.',
      });
    } else if (!artifact?.provenance || artifact.provenance.version !== artifact.version) {
      skip('Who built it is unknown: no registry offered an attestation.');
    }
  },
});
