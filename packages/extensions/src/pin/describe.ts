import { asObject, listOf, plural, type Extent, type ExtensionPin } from '@mcpward/model';

/** Such as `12 files (3 skills and 2 scripts)`. */
export function describeFiles({ files }: ExtensionPin): string {
  const kinds = [...files.values()].map(({ kind }) => kind);
  const notable = (['skill', 'command', 'agent', 'script'] as const).flatMap((kind) => {
    const { length } = kinds.filter((one) => one === kind);
    return length > 0 ? plural(length, kind) : [];
  });
  return plural(files.size, 'file') + (notable.length > 0 ? ` (${listOf(notable)})` : '');
}

export function extentOf({ files }: ExtensionPin): Extent {
  const all = [...files.values()];
  const { version } = asObject(
    all.find(({ kind, plugin }) => kind === 'manifest' && plugin === '.')?.data,
  );
  return {
    version: typeof version === 'string' ? version : undefined,
    files: all.length,
    characters: all.reduce((sum, { text = '' }) => sum + text.length, 0),
  };
}
