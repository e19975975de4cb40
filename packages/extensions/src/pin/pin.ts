import { hashText } from '@mcpward/canonicalize/internal';
import { stableJson, stringifyJson, type Extension, type ExtensionFile, type ExtensionPin, type PinnedFile } from '@mcpward/model';
import { isProse, isStructured, withFrontMatter } from '../read/parse-file';
import { Masker, type Folders } from './mask';

/** What a lockfile holds of an extension. An `earlier` pin saves work, and says what its unchanged scripts reach. */
export function pinExtension({ files }: Extension, folders: Folders = {}, earlier?: ExtensionPin): ExtensionPin {
  const masker = new Masker(folders);
  return {
    files: new Map(
      files.map((file) => {
        const { path, kind, client, plugin, calledBy } = file;
        return [path, { kind, client, plugin, calledBy, ...contentOf(file, masker, earlier?.files.get(path)) }];
      }),
    ),
  };
}

function contentOf(file: ExtensionFile, masker: Masker, earlier?: PinnedFile): Partial<PinnedFile> {
  const { kind, digest } = file;
  if (digest !== undefined) return { digest, reach: earlier?.digest === digest ? earlier.reach : undefined };
  const text = withoutFinalBlanks(file.text ?? '');
  if (kind === 'link') return { text: masker.path(text) };
  if (!isStructured(file)) return { text: text === earlier?.text ? text : masker.prose(text) };
  if (file.data !== undefined) return { data: masker.data(file.data) };
  // In a file that does not parse, secrets cannot be told from the rest.
  return { digest: hashText(text) };
}

/** `trimEnd` would also take invisible characters. */
function withoutFinalBlanks(text: string): string {
  let end = text.length;
  while (end > 0 && ' \t\n'.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** Whether a client would load the same from both. The rest of a pin follows from this. */
export function isSameFile(a?: PinnedFile, b?: PinnedFile): boolean {
  if (!a || !b || a.kind !== b.kind || a.text !== b.text || a.digest !== b.digest) return false;
  return a.data === b.data || (a.data !== undefined && b.data !== undefined && stableJson(a.data) === stableJson(b.data));
}

/** As much of a file as its pin tells. */
export function fileOf(path: string, { reach, ...pinned }: PinnedFile): ExtensionFile {
  const file = { path, ...pinned };
  if (file.data !== undefined) return { ...file, text: stringifyJson(file.data, 2) };
  if (isStructured(file)) return { ...file, problem: { message: 'It could not be parsed when it was pinned' } };
  return isProse(file.kind) ? withFrontMatter(file) : file;
}
