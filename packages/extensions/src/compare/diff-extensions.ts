import {
  asArray,
  asObject,
  compareText,
  listOf,
  toPointer,
  type Change,
  type Extension,
  type ExtensionFile,
  type ExtensionPin,
  type FileKind,
  type PinnedFile,
} from '@mcpward/model';
import { Masker } from '../pin/mask';
import { isSameFile } from '../pin/pin';
import { fileOf } from '../pin/restore';
import { splitFrontMatter } from '../read/front-matter';
import { isProse } from '../read/parse-file';
import { lineOf, type Spot } from '../read/place';
import { contentEdits } from './content';
import { edit, shown, type Edit } from './edit';
import { reachOf } from './reach';

/** A change to one file, which is its subject. */
export interface FileChange {
  change: Change;
  /** Where it is in the new file. */
  spot: Spot;
  /** Text that nobody has read yet. */
  newText?: string;
}

const nouns: Record<FileKind, string> = {
  skill: 'skill',
  command: 'command',
  agent: 'agent',
  instructions: 'instruction file',
  text: 'text',
  manifest: 'manifest',
  marketplace: 'marketplace',
  hooks: 'file of hooks',
  monitors: 'file of monitors',
  settings: 'file of settings',
  servers: 'file of servers',
  policy: 'file of rules',
  script: 'script',
  data: 'bundled file',
  binary: 'binary',
  folder: 'folder of packages',
  link: 'link',
};

/** What differs between two pins of an extension, by what it means to the agent. Its files, if at hand, give lines of code. */
export function diffExtensions(
  before: ExtensionPin,
  after: ExtensionPin,
  extension?: Extension,
): FileChange[] {
  const sources = new Map(extension?.files.map((file) => [file.path, file]));
  const paths = [...new Set([...before.files.keys(), ...after.files.keys()])].sort(compareText);
  return paths.flatMap((name) => {
    const [pinned, live] = [before.files.get(name), after.files.get(name)];
    if (isSameFile(pinned, live)) return [];
    const file = live && fileOf(name, live);
    return editsOf(name, pinned, live, sources.get(name)).map((one) => {
      const { path = [], offset, line, newText, ...change } = one;
      return {
        change: { ...change, subject: { kind: 'file', name }, pointer: toPointer(path) },
        spot: file ? spotOf(one, file) : {},
        newText,
      };
    });
  });
}

/** Masking shifts offsets but not lines. A marketplace's entries are compared by name, and found by index. */
function spotOf({ path = [], offset, line }: Edit, file: ExtensionFile): Spot {
  if (offset !== undefined || line !== undefined) return { line: lineOf(file, { offset, line }) };
  const [list, name, ...rest] = path;
  const index =
    list === 'plugins'
      ? asArray(asObject(file.data).plugins).findIndex((entry) => asObject(entry).name === name)
      : -1;
  return { path: index < 0 ? path : ['plugins', index, ...rest] };
}

function editsOf(
  path: string,
  pinned?: PinnedFile,
  live?: PinnedFile,
  source?: ExtensionFile,
): Edit[] {
  const [before, after] = [pinned && fileOf(path, pinned), live && fileOf(path, live)];
  if (!after) return before ? removed(before) : [];
  if (after.digest !== undefined && after.problem) return [broken(source?.problem)];
  if (isOpaque(after))
    return [withNewReach(opaque(before, after), pinned?.reach, live?.reach, source)];
  if (!before) return added(after);
  if (isOpaque(before) || before.kind !== after.kind) {
    const message = `is now read as a ${nouns[after.kind]}, and was ${before.problem ? 'broken' : `a ${nouns[before.kind]}`}`;
    return [edit('description_changed', message), ...added(after)];
  }
  const edits = contentEdits(before, after);
  // Spacing is no change to prose, but can be one to a program.
  return after.calledBy && isProse(after.kind) ? [called('changed', after), ...edits] : edits;
}

function isOpaque({ digest, kind }: ExtensionFile): boolean {
  return digest !== undefined || kind === 'link';
}

function opaque(before: ExtensionFile | undefined, after: ExtensionFile): Edit {
  const { kind, text, calledBy } = after;
  if (kind === 'link')
    return edit('script_changed', `now leads to ${shown(text)}, which is not read`, {
      after: text,
    });
  const verb = before ? 'changed' : 'is new';
  const values = {
    before: before?.digest && { digest: before.digest },
    after: { digest: after.digest },
  };
  return calledBy
    ? { ...called(verb, after), ...values }
    : edit('script_changed', `${nouns[kind]} ${verb}`, values);
}

function broken(problem: ExtensionFile['problem']): Edit {
  const message = `${problem?.message ?? 'It does not parse'}, so its denials and hooks may be lost`;
  return edit('permission_widened', message, { undecided: true, line: problem?.line });
}

function withNewReach(
  change: Edit,
  before: readonly string[] = [],
  after: readonly string[] = [],
  source?: ExtensionFile,
): Edit {
  const gained = after.filter((label) => !before.includes(label));
  if (gained.length === 0) return change;
  const excerpts = source
    ? reachOf(source, new Masker()).filter(({ label }) => gained.includes(label))
    : [];
  return {
    ...change,
    message: `${change.message}. It now reaches: ${listOf(gained, 3)}`,
    excerpts,
    line: excerpts[0]?.line,
  };
}

function called(verb: string, { kind, calledBy = [] }: ExtensionFile): Edit {
  return edit(
    'hook_changed',
    `${nouns[kind]} ${verb}, and ${listOf(calledBy, 2)} ${calledBy.length > 1 ? 'run' : 'runs'} it unasked`,
  );
}

/** A new file passes as new text. What it runs and grants is judged against a file with nothing in it. */
function added(file: ExtensionFile): Edit[] {
  const isText = isProse(file.kind);
  const powers = contentEdits(emptied(file), file).filter(
    (one) => one.class === 'hook_changed' || one.class === 'permission_widened',
  );
  return [
    edit('feature_added', `new ${nouns[file.kind]}`, { newText: file.text }),
    ...(isText && file.calledBy ? [called('is new', file)] : []),
    ...powers,
    ...(file.problem &&
    /tools|hooks|permission|servers/i.test(splitFrontMatter(file.text ?? '').head ?? '')
      ? [
          edit(
            'permission_widened',
            'its front matter does not parse, and a client may read grants or hooks in it',
            { undecided: true },
          ),
        ]
      : []),
  ];
}

/** The denials of settings go with them. Those of a skill or an agent were only about itself. */
function removed(file: ExtensionFile): Edit[] {
  const lost = isProse(file.kind) || isOpaque(file) ? [] : contentEdits(file, emptied(file));
  return [
    edit(
      'feature_removed',
      `${nouns[file.kind]} removed${file.calledBy ? ', or no longer called' : ''}`,
    ),
    ...lost.filter((one) => one.class === 'permission_widened' && !one.undecided),
  ];
}

function emptied({ path, kind, client }: ExtensionFile): ExtensionFile {
  return { path, kind, client, text: '' };
}
