import {
  compareText,
  stringifyJson,
  type Extension,
  type ExtensionFile,
  type ExtensionPin,
  type PinnedFile,
} from '@mcpward/model';
import { isProse, isStructured, withFrontMatter } from '../read/parse-file';
import { isSameFile } from './pin';

/** As much of an extension as its pin tells. A file that is unchanged in a `live` one is taken from there, whole. */
export function extensionOf(
  { files }: ExtensionPin,
  live?: { extension: Extension; pin: ExtensionPin },
): Extension {
  const read = new Map(live?.extension.files.map((file) => [file.path, file]));
  const restore = (path: string, pinned: PinnedFile): ExtensionFile => {
    const now = live?.pin.files.get(path);
    const isUnchanged =
      isSameFile(pinned, now) && String(pinned.calledBy) === String(now?.calledBy);
    return (isUnchanged ? read.get(path) : undefined) ?? fileOf(path, pinned);
  };
  return {
    isSingleFile: live?.extension.isSingleFile,
    files: [...files]
      .sort(([a], [b]) => compareText(a, b))
      .map(([path, pinned]) => restore(path, pinned)),
    leftOut: live?.extension.leftOut ?? [],
  };
}

export function fileOf(path: string, { reach, ...pinned }: PinnedFile): ExtensionFile {
  const file = { path, ...pinned };
  if (file.data !== undefined) return { ...file, text: stringifyJson(file.data, 2) };
  if (isStructured(file))
    return { ...file, problem: { message: 'It could not be parsed when it was pinned' } };
  return isProse(file.kind) ? withFrontMatter(file) : file;
}
