import type { Excerpt, ExtensionFile } from '@mcpward/model';
import { languageOf } from '../code/language';
import { reachOfCode } from '../code/reach';
import type { Masker } from '../pin/mask';

/** What a script can do, each with the first line that shows it. A label is as a pin has it. */
export function reachOf(
  { path, text = '' }: ExtensionFile,
  masker: Masker,
): (Excerpt & { label: string })[] {
  const language = languageOf(path, text);
  if (language === undefined) return [];
  return reachOfCode(text, language, path).map(({ what, line, text: quoted }) => ({
    label: masker.prose(what),
    file: path,
    line,
    text: masker.prose(quoted),
  }));
}
