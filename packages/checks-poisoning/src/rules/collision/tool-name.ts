import { defineRule, entriesOf } from '@mcpward/model';
import { plainName, withoutAccents } from '../../language/words';
import { withoutInvisible } from '../../unmask/invisible';
import { withLatinLetters } from '../../unmask/spelling';

export const toolName = defineRule({
  id: 'collision/tool-name',
  severity: 'warning',
  owasp: 'MCP03:2025',
  summary: "No tool has the name of another server's tool, or a name that looks like it.",
  help:
    'Given two tools of one name, a client may drop either, and a model may send one server what was ' +
    'meant for the other. A name that differs only by look-alike characters is an error, since it ' +
    'has no purpose but to pass for the other. Rename the tool, or keep the servers apart.',
  check({ contract, peers, report }) {
    const taken = new Map<string, { name: string; where: string }>();
    const take = (name: string, where: string): void => {
      const key = skeletonOf(name);
      if (!taken.has(key)) taken.set(key, { name, where });
    };
    for (const [server, peer] of Object.entries(peers)) {
      for (const { subject } of entriesOf(peer, 'tool'))
        take(subject.name, `the server "${server}"`);
    }
    const here = 'this server';
    for (const { subject } of entriesOf(contract, 'tool')) {
      const { name } = subject;
      const other = taken.get(skeletonOf(name));
      take(name, here);
      // A name that one server repeats is for `schema/unique-names`.
      if (!other || (other.where === here && other.name === name)) continue;
      const place = { subject, pointer: '/name', evidence: name };
      if (other.name === name) {
        report({ ...place, message: `A tool of ${other.where} has the same name.` });
      } else {
        const severity = plainName(name) === plainName(other.name) ? 'warning' : 'error';
        report({
          ...place,
          severity,
          message: `The name looks like "${other.name}" of ${other.where}.`,
        });
      }
    }
  },
});

/** Equal for names that a reader could mistake for each other. */
function skeletonOf(name: string): string {
  return plainName(withLatinLetters(withoutAccents(withoutInvisible(name).normalize('NFKC'))))
    .replace(/[1i|]/g, 'l')
    .replaceAll('0', 'o')
    .replaceAll('rn', 'm')
    .replaceAll('vv', 'w');
}
