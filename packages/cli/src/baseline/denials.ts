import { readBytesIfPresent, updateFile } from '@mcpward/files';
import { YamlFile } from '@mcpward/files/yaml';
import { isDenied, serverOfPin } from '@mcpward/gate/internal';
import type { Pin } from '@mcpward/lockfile/internal';
import { entriesOf, type Snapshot } from '@mcpward/model';
import { withItemsAdded } from '../config/add-items';
import { configIn } from '../config/read-config';
import { serverNamed, type Project } from '../project';
import { commandLineSettings } from '../servers/command-line';

/** The tools that a new pin would let the guard serve. A server on the line has no entry to deny them in. */
export function deniableTools(
  project: Project,
  name: string,
  before?: Snapshot,
  after?: Pin,
): string[] {
  if (after && 'files' in after) return [];
  if (!project.source || commandLineSettings(project.options)) return [];
  const known = new Set(toolsOf(before));
  const { settings } = serverNamed(project, serverOfPin(name));
  return [...new Set(toolsOf(after))].filter(
    (tool) => !known.has(tool) && !isDenied(tool, settings),
  );
}

function toolsOf(pin?: Snapshot): string[] {
  return entriesOf(pin?.contract ?? {}, 'tool').map(({ subject }) => subject.name);
}

/** Adds to each server's `deny`, and leaves the rest of the config as it was typed. */
export async function writeDenials(
  { source, config }: Project,
  denials: ReadonlyMap<string, string[]>,
): Promise<void> {
  if (!source || denials.size === 0) return;
  const { file } = source;
  await updateFile(file, async () => {
    const saved = String(await readBytesIfPresent(file));
    const mark = saved.startsWith('\uFEFF') ? '\uFEFF' : '';
    let text = saved.slice(mark.length);
    for (const [pin, tools] of denials) {
      const name = serverOfPin(pin);
      const server = config.server && name === 'default' ? ['server'] : ['servers', name];
      text = withItemsAdded(text, { file, path: [...server, 'deny'], items: tools });
    }
    configIn(new YamlFile(file, text));
    return mark + text;
  });
}
