import { escapeInvisible, sizeLimit } from '@mcpward/files';
import { asArray, pinnedLists, McpwardError, stringifyJson, type Contract } from '@mcpward/model';
import { isContainer, limits, nestsTooDeep } from '@mcpward/model/internal';
import { lockfileVersion, type Lockfile } from '../lockfile';
import { layout } from './layout';

/** The text of a lockfile. It does not depend on the order of servers, list entries or keys. */
export function formatLockfile(lockfile: Lockfile): string {
  const { servers, extensions = [] } = lockfile;
  for (const [name, snapshot] of servers)
    checkLimits(`Server "${name}"`, snapshot, snapshot.contract);
  for (const [name, extension] of extensions)
    checkLimits(`Extension "${name}"`, [...extension.files.values()]);
  // Deep nesting multiplies the size, so this is checked before the text can exhaust memory.
  checkSize([...servers, ...extensions].reduce((sum, [, pin]) => sum + indentationOf(pin), 0));

  const text = `${escapeInvisible(stringifyJson(layout.write({ ...lockfile, lockfileVersion }), 2))}\n`;
  checkSize(Buffer.byteLength(text));
  return text;
}

/** Nothing is written that could not be read back. */
function checkLimits(what: string, pin: object, contract: Contract = {}): void {
  const refuse = (problem: string): never => {
    throw new McpwardError(`${what} cannot be pinned: ${problem}.`);
  };
  if (nestsTooDeep(pin, limits.jsonDepth + 1)) {
    refuse(`its contract nests deeper than the limit of ${limits.jsonDepth} levels`);
  }
  for (const { member } of pinnedLists) {
    if (asArray(contract[member]).length <= limits.listItems) continue;
    refuse(`its ${member} exceed the limit of ${limits.listItems.toLocaleString('en-US')} items`);
  }
}

/** A lower bound on the spaces that printing a value takes. */
function indentationOf(value: unknown, depth = 0): number {
  if (!isContainer(value)) return 2 * depth;
  return Object.values(value).reduce<number>(
    (sum, child) => sum + indentationOf(child, depth + 1),
    2 * depth,
  );
}

function checkSize(bytes: number): void {
  if (bytes <= limits.bytes) return;
  throw new McpwardError(`The lockfile would be larger than ${sizeLimit}.`, {
    remedy: 'Split the servers over several configs, or set `checks.drift.full_text: false`.',
  });
}
