import type { Document } from '@mcpward/files';
import { asObject, isObject } from '@mcpward/model';
import { anyClient, clients, type Client } from './clients';

/** Where a file lists servers, and whose rules it follows. */
export interface Layout {
  client: Client;
  /** The paths of the maps of servers that it has. A later one wins on a name. */
  sections: string[][];
}

/** A file in a client's own place is read as that client's. Any other is known by its keys. */
export function layoutOf(
  document: Document,
  byPlace: Client | undefined,
  project: string,
): Layout | undefined {
  // A lockfile has `servers` too.
  if (document.at(['lockfileVersion']) !== undefined) return undefined;
  const inProject = (path: readonly string[]): string[] =>
    path.map((key) => (key === '<project>' ? projectKey(document, project) : key));

  for (const client of [...(byPlace ? [byPlace] : []), anyClient, ...clients]) {
    const sections = client.sections.map(inProject).filter((path) => {
      const section = document.at(path);
      // Another client's key counts only if it holds servers: `mcp` is also a Gemini setting.
      return client === byPlace || client === anyClient ? isObject(section) : hasServers(section);
    });
    if (sections.length > 0) return { client, sections };
  }
  // A plugin's `.mcp.json` may leave out the `mcpServers` around its entries.
  const isFlat = /mcp[^\\/]*\.json$/i.test(document.file) && hasServers(document.at([]));
  return isFlat ? { client: byPlace ?? anyClient, sections: [[]] } : undefined;
}

/** Claude Code writes a Windows path with either kind of slash. */
function projectKey(document: Document, project: string): string {
  return document.at(['projects', project]) ? project : project.replaceAll('\\', '/');
}

function hasServers(section: unknown): boolean {
  return Object.values(asObject(section)).some((entry) => {
    const { command, url } = asObject(entry);
    return command !== undefined || url !== undefined;
  });
}

/** The files that a plugin's manifest names under `mcpServers`, in place of listing its servers. */
export function includedFiles(document: Document): string[] {
  return [document.at(['mcpServers'])]
    .flat()
    .filter((path): path is string => typeof path === 'string' && path.startsWith('./'));
}
