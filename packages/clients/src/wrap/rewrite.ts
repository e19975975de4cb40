import { isAbsolute } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { editValue, parseDocument, readBytesIfPresent, type Edit } from '@mcpward/files';
import { editText } from '@mcpward/files/edit';
import { asObject, McpwardError, type JsonObject, type Location } from '@mcpward/model';
import { cloneJson, quote } from '@mcpward/model/internal';
import { readClientConfig, type ImportedEntry, type ReadOptions } from '../read';
import { withOwnFlags } from './rewrapping';
import { guardCallIn, unwrapped, unwrapping } from './unwrapping';
import { whyUnguarded } from './why-unguarded';
import { wrapping, type GuardWords } from './wrapping';

export interface Rewritten {
  /** The new text of each file that changes. A plugin's manifest may keep its servers in others. */
  texts: Map<string, string>;
  outcomes: Outcome[];
}

/** An entry that `stays` needed no change, for the reason given. One that `failed` needed one. */
export type Outcome = { name: string; location: Location } & (
  | { status: 'changed' }
  | { status: 'stays'; reason: string }
  | { status: 'failed'; error: McpwardError }
);

/** The edits for an entry, or why it needs none. */
type Plan = (entry: ImportedEntry) => Edit[] | string;

const reasons = { disabled: 'it is disabled', blank: 'its "url" is empty' };

/**
 * Puts the guard in front of each server of a client's config. `guardOf` may give a reason not to.
 * Unless it `replacesFlags`, an entry that has a guard keeps its flags.
 */
export function wrapConfig(
  file: string,
  options: ReadOptions,
  guardOf: (entry: ImportedEntry) => GuardWords | string,
  { replacesFlags = false } = {},
): Promise<Rewritten> {
  return rewrite(file, options, (entry) => {
    if (entry.isPublished) return 'no client starts it from a server.json';
    if (entry.kind === 'disabled' || entry.kind === 'blank') return reasons[entry.kind];
    const guard = guardOf(entry);
    if (typeof guard === 'string') return guard;
    if (entry.isGuarded)
      return rewrapping(entry, replacesFlags ? guard : withOwnFlags(entry.written, guard));
    if (entry.name.startsWith('-')) {
      throw new McpwardError('a guard would take its name for a flag', {
        remedy: 'Rename it, so that it starts with no hyphen.',
      });
    }
    if (entry.kind === 'unreadable') throw entry.error.cause;
    return checkedWrapping(entry.written, guard);
  });
}

export function unwrapConfig(file: string, options: ReadOptions): Promise<Rewritten> {
  return rewrite(file, { ...options, ignoresRefusals: true }, ({ written, isGuarded }) => {
    if (!isGuarded) return 'it is not guarded';
    return unwrapping(written) ?? 'it was not written by `wrap`';
  });
}

export function wrappedEntry(written: JsonObject, guard: GuardWords): JsonObject {
  const bare = unwrapped(written);
  return editValue(bare, checkedWrapping(bare, guard));
}

function rewrapping({ name, written }: ImportedEntry, guard?: GuardWords): Edit[] | string {
  const { words = [], launcher = [], dir } = guardCallIn(written) ?? {};
  // Written anew, an entry with another pin or folder of its own would lose that.
  const isPlain = words[launcher.length + 1] === name && dir === undefined;
  const removal = isPlain && unwrapping(written);
  if (removal && guard) {
    const edits = [...removal, ...checkedWrapping(editValue(written, removal), guard)];
    if (!isSame(editValue(written, edits), written)) return edits;
  }
  const fault = whyUnguarded(written);
  if (fault === undefined) {
    const isPortable = !launcher.some((word) => isAbsolute(word));
    return `it is guarded already${isPortable ? '' : ", with one machine's paths"}`;
  }
  if (guard?.includes('--observe')) return 'it is guarded already';
  throw new McpwardError(fault.replace(/^I/, 'i'), {
    remedy: `Replace it with what \`mcpward guard ${quote(name)} --print-config\` prints.`,
  });
}

function checkedWrapping(written: JsonObject, guard: GuardWords): Edit[] {
  const edits = wrapping(written, guard);
  if (isSame(unwrapped(editValue(written, edits)), written)) return edits;
  throw unusualForm();
}

async function rewrite(file: string, options: ReadOptions, plan: Plan): Promise<Rewritten> {
  const texts = new Map<string, string>();
  const outcomes: Outcome[] = [];
  for (const entry of await readClientConfig(file, { ...options, mayPrompt: true })) {
    const { name, location } = entry;
    try {
      const edits = plan(entry);
      if (typeof edits === 'string') {
        outcomes.push({ name, location, status: 'stays', reason: edits });
        continue;
      }
      // With its byte order mark, which `readText` would take off.
      const text = texts.get(location.file) ?? String(await readBytesIfPresent(location.file));
      texts.set(location.file, await checkedEdit(text, entry, edits));
      outcomes.push({ name, location, status: 'changed' });
    } catch (error) {
      if (!(error instanceof McpwardError)) throw error;
      outcomes.push({ name, location, status: 'failed', error });
    }
  }
  return { texts, outcomes };
}

/** A client must read from the new text just what was meant. */
async function checkedEdit(text: string, entry: ImportedEntry, edits: Edit[]): Promise<string> {
  const { location, path, written } = entry;
  const edited = editText(text, location.file, path, edits);
  const document = await parseDocument(edited.replace(/^\uFEFF/, ''), location.file).catch(
    () => undefined,
  );
  if (isSame(asObject(document?.at(path)), editValue(written, edits))) return edited;
  throw unusualForm();
}

/** The TOML parser's objects have no prototype, and so a copy is compared. */
function isSame(a: JsonObject, b: JsonObject): boolean {
  return isDeepStrictEqual(cloneJson(a), cloneJson(b));
}

function unusualForm(): McpwardError {
  return new McpwardError('it is written in a form that cannot be changed safely', {
    remedy: 'Write each of its keys once, with "command", "args" and "env" side by side.',
  });
}
