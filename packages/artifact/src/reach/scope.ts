import type { AnyNode, Pattern } from 'acorn';

/** A node, with the scope that its names belong to. */
export interface Site<Node extends AnyNode = AnyNode> {
  node: Node;
  scope: Scope;
}

/** One thing that is assigned to a variable: `node`, or the member of it at `keys`. */
export interface Write extends Site {
  keys: readonly (AnyNode | string)[];
  appends?: boolean;
}

export interface Variable {
  writes: Write[];
  /** It also gets values that the source does not show, as a parameter does. */
  open: boolean;
}

export class Scope {
  private variables?: Map<string, Variable>;
  /** It holds the arguments of one call that is being folded. */
  isCall = false;

  static ofCall(parent: Scope): Scope {
    const scope = new Scope(parent);
    scope.isCall = true;
    return scope;
  }

  constructor(
    private readonly parent?: Scope,
    private readonly isBlock = false,
  ) {}

  /** Where a `var` of this scope lives. */
  get hoisted(): Scope {
    return this.isBlock && this.parent ? this.parent.hoisted : this;
  }

  declare(name: string): Variable {
    this.variables ??= new Map();
    let variable = this.variables.get(name);
    if (!variable) this.variables.set(name, (variable = { writes: [], open: false }));
    return variable;
  }

  find(name: string): Variable | undefined {
    return this.variables?.get(name) ?? this.parent?.find(name);
  }
}

/** Calls `bind` with each name in a pattern, and with each thing that the name may get. */
export function destructure(
  pattern: Pattern,
  from: Write | undefined,
  scope: Scope,
  bind: (name: string, write: Write | undefined) => void,
): void {
  const member = (key: AnyNode | string): Write | undefined =>
    from && { ...from, keys: [...from.keys, key] };
  switch (pattern.type) {
    case 'Identifier':
      bind(pattern.name, from);
      break;
    case 'AssignmentPattern':
      destructure(pattern.left, from, scope, bind);
      if (pattern.left.type === 'Identifier') {
        bind(pattern.left.name, { node: pattern.right, scope, keys: [] });
      }
      break;
    case 'RestElement':
      destructure(pattern.argument, undefined, scope, bind);
      break;
    case 'ArrayPattern':
      pattern.elements.forEach((element, index) => {
        if (element) destructure(element, member(String(index)), scope, bind);
      });
      break;
    case 'ObjectPattern':
      for (const property of pattern.properties) {
        if (property.type === 'RestElement') destructure(property.argument, from, scope, bind);
        else destructure(property.value, member(keyOf(property)), scope, bind);
      }
      break;
    case 'MemberExpression':
      break;
  }
}

/** A key's name, or the expression that computes it. */
export function keyOf({ key, computed }: { key: AnyNode; computed: boolean }): AnyNode | string {
  return !computed && key.type === 'Identifier' ? key.name : key;
}
