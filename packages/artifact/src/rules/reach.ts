import {
  defineRule,
  describeSign,
  groupBy,
  idOfPackage,
  listOf,
  signKinds,
  signsIn,
} from '@mcpward/model';

export const reach = defineRule({
  id: 'identity/reach',
  severity: 'info',
  summary: 'What the code of a new server reaches is shown once.',
  help:
    'Later releases are compared with the first pin, so nothing in that pin is ever called new. This ' +
    "note lists what the server's own package reaches, and each package that runs a script at install. " +
    'The lockfile has the rest, under `reach`.',
  owasp: 'MCP04:2025',
  needs: 'identity',
  check({ identity: { artifact }, pinned, report }) {
    if (pinned) return;
    for (const each of artifact?.packages ?? []) {
      const signs = signsIn(each.reach ?? []).filter(
        ({ kind }) => each.name === artifact?.name || kind === 'install',
      );
      const byKind = groupBy(signs, ({ kind }) => kind);
      const told = signKinds.flatMap((kind) => {
        const details = new Set(byKind.get(kind)?.map(({ detail }) => detail));
        return details.size > 0 ? describeSign({ kind, detail: listOf([...details], 3) }) : [];
      });
      if (told.length === 0) continue;
      const message = `${idOfPackage(each)} ${listOf(told, told.length)}.`;
      report({ message, pointer: '/identity/artifact/packages' });
    }
  },
});
