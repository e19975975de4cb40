import { hashText } from '@mcpward/canonicalize/internal';
import {
  type Extension,
  type ExtensionFile,
  type ExtensionPin,
  type PinnedFile,
} from '@mcpward/model';
import { mapLeaves, sameJson } from '@mcpward/model/internal';
import { isProse, isStructured } from '../read/parse-file';
import { Masker, type Folders } from './mask';

/** What a lockfile holds of an extension. That is the `earlier` pin itself, if nothing differs from it. */
export async function pinExtension(
  extension: Extension,
  folders: Folders = {},
  earlier?: ExtensionPin,
): Promise<ExtensionPin> {
  const masker = new Masker(folders);
  const files = new Map<string, PinnedFile>();
  for (const file of extension.files) {
    const { path, kind, client, plugin, calledBy } = file;
    files.set(path, {
      kind,
      client,
      plugin,
      calledBy,
      ...(await contentOf(file, masker, earlier?.files.get(path))),
    });
  }
  return earlier && isSamePin(earlier, { files }) ? earlier : { files };
}

async function contentOf(
  file: ExtensionFile,
  masker: Masker,
  earlier?: PinnedFile,
): Promise<Partial<PinnedFile>> {
  const { kind, digest } = file;
  if (kind === 'script' && digest !== earlier?.digest) {
    const { reachOf } = await import('../compare/reach');
    return {
      digest,
      reach: reachOf(file, masker)
        .map(({ label }) => label)
        .sort(),
    };
  }
  if (digest !== undefined)
    return { digest, reach: kind === 'script' ? earlier?.reach : undefined };
  const text = withoutFinalBlanks(file.text ?? '');
  if (kind === 'link') return { text: masker.path(text) };
  if (!isStructured(file))
    return { text: text === earlier?.text ? text : masker.prose(text.normalize('NFC')) };
  // In a file that does not parse, secrets cannot be told from the rest.
  if (file.data === undefined) return { digest: hashText(text) };
  // In settings, two spellings of an accent may be two paths.
  const composed = (leaf: unknown): unknown =>
    typeof leaf === 'string' ? leaf.normalize('NFC') : leaf;
  return { data: masker.data(isProse(kind) ? mapLeaves(file.data, composed) : file.data) };
}

/** `trimEnd` would also take invisible characters. */
function withoutFinalBlanks(text: string): string {
  let end = text.length;
  while (end > 0 && ' \t\n'.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

export function isSamePin(a: ExtensionPin, b: ExtensionPin): boolean {
  return (
    a.files.size === b.files.size &&
    [...a.files].every(([path, file]) => isSameFile(file, b.files.get(path)))
  );
}

/** Whether a client would load the same from both. The rest of a pin follows from this. */
export function isSameFile(a?: PinnedFile, b?: PinnedFile): boolean {
  if (!a || !b) return false;
  return (
    a.kind === b.kind && a.text === b.text && a.digest === b.digest && sameJson(a.data, b.data)
  );
}
