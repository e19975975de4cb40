import type { SyntaxNode, Tree } from '@lezer/common';
import { spellsInEscapes, unescaped } from '../decode';

/** What Python and JavaScript have in common, as far as the flow of data goes. */
export type Node =
  | { type: 'text'; text: string; isDisguised?: boolean }
  | { type: 'name'; name: string }
  | { type: 'member'; object: Node; key: Node }
  | { type: 'call'; callee: Node; args: Node[]; named: [string, Node][]; at: number }
  | { type: 'spread'; value: Node }
  | { type: 'list'; items: Node[] }
  | { type: 'record'; entries: [key: Node, value: Node][] }
  | { type: 'join'; parts: Node[]; separator: string }
  | { type: 'either'; options: Node[] }
  /** Any other construct. Its value is made of its parts in some way. */
  | { type: 'mix'; parts: Node[] }
  /** As a parameter or in a pattern, `value` is the default. */
  | { type: 'assign'; target: Node; value: Node; declares: boolean; at: number }
  | { type: 'function'; params: Node[]; body: Node }
  | { type: 'class'; body: Node }
  | { type: 'import'; module: string }
  | { type: 'global'; names: string[] }
  | { type: 'block'; body: Node[] }
  | { type: 'branch'; tests: Node[]; body: Node[] }
  | { type: 'loop'; target: Node; over: Node; body: Node }
  | { type: 'return'; value: Node };

export interface Program {
  body: Node;
  /** Where the parser first had to guess. */
  flawAt?: number;
}

export function programOf(tree: Tree, lower: (node: SyntaxNode) => Node): Program {
  const body = lower(tree.topNode);
  const cursor = tree.cursor();
  while (cursor.next()) if (cursor.type.isError) return { body, flawAt: cursor.from };
  return { body };
}

export const nothing: Node = { type: 'mix', parts: [] };

export const text = (value: string): Node => ({ type: 'text', text: value });

export const name = (value: string): Node => ({ type: 'name', name: value });

export const member = (object: Node, key: string): Node => ({
  type: 'member',
  object,
  key: text(key),
});

export const declare = (target: Node, value: Node, at: number): Node => ({
  type: 'assign',
  target,
  value,
  declares: true,
  at,
});

export const escapedText = (source: string): Node => ({
  type: 'text',
  text: unescaped(source),
  isDisguised: spellsInEscapes(source),
});

/** The children of a node, less comments. */
export function childrenOf(parent: SyntaxNode | null | undefined): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = parent?.firstChild; child; child = child.nextSibling)
    if (!child.type.isSkipped) children.push(child);
  return children;
}

/** Whether a node is more than a keyword, an operator, a bracket or a type. */
export const isOperand = ({ name: kind }: SyntaxNode): boolean =>
  /^[A-Z⚠]/.test(kind) && !/Op$|^(Type|Equals$|Arrow$|Spread$|Star$|Interpolation[SE])/.test(kind);

/** The runs of nodes between those of one kind. Brackets are dropped. */
export function splitAt(nodes: readonly SyntaxNode[], kind: string): SyntaxNode[][] {
  const runs: SyntaxNode[][] = [[]];
  for (const node of nodes) {
    if (node.name === kind) runs.push([]);
    else if (!/^[()[\]{};]$/.test(node.name)) runs.at(-1)?.push(node);
  }
  return runs.filter((run) => run.length > 0);
}

/** A string with expressions in it, which lies between `start` and `end`. */
export function template(
  source: string,
  [start, end]: [number, number],
  holes: readonly SyntaxNode[],
  lower: (node: SyntaxNode | undefined) => Node,
): Node {
  const parts: Node[] = [];
  let at = start;
  for (const hole of holes) {
    parts.push(escapedText(source.slice(at, hole.from)), lower(childrenOf(hole).find(isOperand)));
    at = hole.to;
  }
  return { type: 'join', parts: [...parts, escapedText(source.slice(at, end))], separator: '' };
}
