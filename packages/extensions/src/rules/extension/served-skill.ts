import {
  bytesOf,
  claimsOn,
  defineRule,
  entriesOf,
  filesOfSkills,
  isRead,
  manifestOf,
  rootOf,
  type Finding,
  type JsonObject,
} from '@mcpward/model';
import { skillsOf } from '../../served/served-skills';

type Fault = Pick<Finding, 'message'> & Partial<Finding>;
type Files = ReadonlyMap<string, JsonObject>;

/** What every host has to accept of one skill. */
const mostFiles = 512;
const mostBytes = 16 * 2 ** 20;

export const servedSkill = defineRule({
  id: 'extension/served-skill',
  severity: 'error',
  concern: 'security',
  owasp: 'MCP03:2025',
  summary: 'Every skill that a server serves is what its entry says.',
  help:
    'A user approves a skill by its entry in `skills/list`, and a host must refuse one whose files have ' +
    'other digests, sizes or front matter. A lax host loads what nobody approved. Build the entry from ' +
    'the bytes that `resources/read` returns, and list every file.',
  check({ contract, derive, report, skip }) {
    const files = new Map(
      entriesOf(contract, 'file').map((one) => [one.subject.name, one.definition]),
    );
    const filesOf = filesOfSkills(files.keys());
    const { unconfirmed } = derive(skillsOf);
    for (const { subject, definition } of entriesOf(contract, 'skill')) {
      const { name: uri } = subject;
      const main = files.get(uri);
      const faults = [
        ...entryFaults(uri, definition, files, filesOf(uri)),
        ...fileFaults(uri, definition, files),
      ];
      if (bytesOf(main) && unconfirmed.has(uri)) {
        const message = 'The front matter in its entry is not that of its SKILL.md.';
        faults.push({ pointer: '/frontmatter', message });
      }
      for (const fault of faults) report({ ...fault, subject });
      if (!main) skip('Its files were not saved, so only its entry was read.', subject);
      else if (definition.resources === 'dynamic')
        skip(
          'It is dynamic, so it has no digests, and may have more files than were found.',
          subject,
        );
    }
  },
});

function entryFaults(
  uri: string,
  skill: JsonObject,
  files: Files,
  inFolder: readonly string[],
): Fault[] {
  const { resources } = skill;
  const pointer = '/resources';
  if (resources === 'dynamic') return [];
  if (!Array.isArray(resources))
    return [{ pointer, message: '`resources` is neither a list of files nor "dynamic".' }];
  const listed = new Set(manifestOf(skill).map((item) => item.uri));
  const root = rootOf(uri);
  const bytes = [...listed].reduce((sum, one) => sum + (claimsOn(files.get(one)).size ?? 0), 0);
  const unlisted = [...new Set([uri, ...inFolder])].filter((one) => !listed.has(one));
  const outside = [...listed].filter(
    (one) => one !== uri && (!one.startsWith(root) || /\/(?:\.|%2e){2}(?:\/|$)/i.test(one)),
  );
  const faults: Fault[] = [
    ...unlisted.map((one) => ({ pointer, message: `Its entry leaves out ${one}.` })),
    ...outside.map((one) => ({ pointer, message: `Its entry lists ${one}, outside its folder.` })),
  ];
  if (listed.size > mostFiles || bytes > mostBytes) {
    const message = `It has more than ${mostFiles} files or 16 MiB, so a host may refuse it.`;
    faults.push({ pointer, message, severity: 'warning' });
  }
  return faults;
}

/** A capture keeps only the digests and sizes that the files did not bear out. */
function fileFaults(uri: string, skill: JsonObject, files: Files): Fault[] {
  const items = manifestOf(skill);
  return (items.length > 0 ? items : [{ uri }]).flatMap((item: JsonObject, index): Fault[] => {
    const name = String(item.uri);
    const file = files.get(name);
    const pointer = items.length > 0 ? `/resources/${index}` : '';
    if (!file) return [];
    if (!isRead(file)) return [{ pointer, message: `${name} cannot be read.` }];
    if (!('digest' in item || 'size' in item)) return [];
    const { digest, size } = item;
    const actual = { size, ...claimsOn(file) };
    if (digest === actual.digest && size === actual.size) return [];
    const message = `${name} does not have the ${digest === actual.digest ? 'size' : 'digest'} that its entry lists.`;
    return [{ pointer, message, expected: { digest, size }, actual }];
  });
}
