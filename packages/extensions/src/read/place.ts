import { join } from 'node:path';
import { toPointer, type Extension, type ExtensionFile, type Finding } from '@mcpward/model';
import { findNodeAtLocation, parseTree, type Node } from 'jsonc-parser';
import { splitFrontMatter } from './front-matter';
import { isStructured } from './parse-file';

export type Path = readonly (string | number)[];

/** A spot in a file: a member of its `data`, an offset into its `text`, or a line. */
export interface Spot {
  path?: Path;
  offset?: number;
  line?: number;
}

/** The members of a finding that say where it is. Spread it into `report`. */
export function placeIn(
  { folder }: Extension,
  file: ExtensionFile,
  spot: Spot = {},
): Pick<Finding, 'subject' | 'pointer' | 'location'> {
  return {
    subject: { kind: 'file', name: file.path },
    pointer: toPointer(spot.path ?? []),
    ...(folder !== undefined && {
      location: { file: join(folder, file.path), line: lineOf(file, spot) },
    }),
  };
}

/** Counted from 1. A member that is absent is found at its nearest ancestor. */
export function lineOf(file: ExtensionFile, { path = [], offset, line }: Spot): number {
  if (line !== undefined) return line;
  const { text = '' } = file;
  const end = offset ?? offsetOf(file, path);
  let count = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < end; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

const trees = new WeakMap<ExtensionFile, Node | undefined>();

function offsetOf(file: ExtensionFile, path: Path): number {
  const { text = '' } = file;
  if (path.length === 0 || file.problem) return 0;
  if (!isStructured(file))
    return offsetOfKeys(text.slice(0, splitFrontMatter(text).bodyOffset), path);
  if (/\.toml$/i.test(file.path)) return offsetOfKeys(text, path);
  if (!trees.has(file)) trees.set(file, parseTree(text));
  const tree = trees.get(file);
  return (tree && findNodeAtLocation(tree, [...path]))?.offset ?? offsetOf(file, path.slice(0, -1));
}

/** For TOML and for lenient YAML, whose parsers give no positions: each key is sought after the last. */
function offsetOfKeys(text: string, path: Path): number {
  return path.reduce<number>((from, key) => {
    if (typeof key === 'number') return from;
    const written = key.replace(/[^\w]/g, '\\$&');
    const pattern = new RegExp(`(?<![\\w-])${written}["']?[ \\t]*[:=.\\]]`, 'g');
    pattern.lastIndex = from;
    return pattern.exec(text)?.index ?? from;
  }, 0);
}
