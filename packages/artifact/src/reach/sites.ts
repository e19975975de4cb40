import type { AnyNode, Function as FunctionNode, Pattern, Program } from 'acorn';
import { destructure, Scope, type Site, type Variable, type Write } from './scope';
import { isWatchedGlobal } from './apis';

export interface Use extends Site {
  parent: AnyNode;
}

/**
 * Walks a program once. It records what each variable is given, and returns the expressions that
 * may be a sign, outermost first.
 */
export function sitesOf(program: Program): Use[] {
  const uses: Use[] = [];
  const top = new Scope();
  /** These wait for the end of the walk, as a name can be declared after it is assigned. */
  const assignments: { name: string; write: Write | undefined; scope: Scope }[] = [];

  function declare(pattern: Pattern, from: Write | undefined, scope: Scope, home = scope): void {
    destructure(pattern, from, scope, (name, write) => {
      const variable = home.declare(name);
      if (write) variable.writes.push(write);
      else variable.open = true;
    });
  }

  function visitFunction(node: FunctionNode & AnyNode, outer: Scope, given?: Write): void {
    if (node.type === 'FunctionDeclaration' && node.id) {
      declare(node.id, { node, scope: outer, keys: [] }, outer);
    }
    const scope = new Scope(outer);
    node.params.forEach((parameter, index) => {
      declare(parameter, undefined, scope);
      if (given && index === 0) declare(parameter, given, scope);
      if (parameter.type !== 'Identifier') visit(parameter, node, scope);
    });
    if (node.body.type === 'BlockStatement') visitAll(node.body.body, node.body, scope);
    else visit(node.body, node, scope);
  }

  function visitAll(nodes: readonly (AnyNode | null)[], parent: AnyNode, scope: Scope): void {
    for (const node of nodes) if (node) visit(node, parent, scope);
  }

  function visitChildren(node: AnyNode, scope: Scope): void {
    for (const child of Object.values(node) as unknown[]) {
      if (typeof child !== 'object' || child === null) continue;
      if (Array.isArray(child)) visitAll(child as AnyNode[], node, scope);
      else visit(child as AnyNode, node, scope);
    }
  }

  function visit(node: AnyNode, parent: AnyNode, scope: Scope): void {
    switch (node.type) {
      case 'Literal':
        if (typeof node.value === 'string') uses.push({ node, parent, scope });
        return;
      case 'Identifier':
        if (isHandedOn(node, parent)) uses.push({ node, parent, scope });
        return;
      case 'TemplateElement':
        return;
      case 'MemberExpression':
        uses.push({ node, parent, scope });
        visit(node.object, node, scope);
        if (node.computed) visit(node.property, node, scope);
        return;
      case 'Property':
        if (node.computed || node.key.type === 'Literal') visit(node.key, parent, scope);
        if (parent.type !== 'ObjectPattern' || node.value.type !== 'Identifier') {
          visit(node.value, node, scope);
        }
        return;
      case 'FunctionDeclaration':
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
        visitFunction(node, scope, promisedTo(parent, scope));
        return;
      case 'BlockStatement':
        visitAll(node.body, node, new Scope(scope, true));
        return;
      case 'StaticBlock':
        visitAll(node.body, node, new Scope(scope));
        return;
      case 'ForStatement':
      case 'ForInStatement':
      case 'ForOfStatement':
      case 'SwitchStatement':
        visitChildren(node, new Scope(scope, true));
        return;
      case 'CatchClause': {
        const inner = new Scope(scope, true);
        if (node.param) declare(node.param, undefined, inner);
        visitChildren(node, inner);
        return;
      }
      case 'ClassDeclaration':
        if (node.id) declare(node.id, undefined, scope);
        break;
      case 'VariableDeclaration': {
        const home = node.kind === 'var' ? scope.hoisted : scope;
        for (const { id, init } of node.declarations) {
          if (!init && id.type === 'Identifier') home.declare(id.name);
          else declare(id, init ? { node: init, scope, keys: [] } : undefined, scope, home);
        }
        break;
      }
      case 'ImportDeclaration':
        for (const specifier of node.specifiers) {
          const imported = specifier.type === 'ImportSpecifier' ? specifier.imported : undefined;
          const keys = imported ? [imported.type === 'Identifier' ? imported.name : imported] : [];
          declare(specifier.local, { node, scope, keys }, scope);
        }
        uses.push({ node, parent, scope });
        return;
      case 'ExportAllDeclaration':
      case 'ExportNamedDeclaration':
        if (!node.source) break;
        uses.push({ node, parent, scope });
        return;
      case 'AssignmentExpression': {
        const appends = node.operator === '+=';
        destructure(
          node.left,
          { node: node.right, scope, keys: [], appends },
          scope,
          (name, write) => assignments.push({ name, write, scope }),
        );
        if (appends) uses.push({ node, parent, scope });
        break;
      }
      case 'BinaryExpression':
        // The outermost `+` of a chain stands for the whole of it.
        if (node.operator === '+' && !(parent.type === node.type && parent.operator === '+')) {
          uses.push({ node, parent, scope });
        }
        break;
      case 'ObjectPattern':
      case 'CallExpression':
      case 'NewExpression':
      case 'ImportExpression':
      case 'TemplateLiteral':
        uses.push({ node, parent, scope });
        break;
      default:
    }
    visitChildren(node, scope);
  }

  visitAll(program.body, program, top);
  for (const { name, write, scope } of assignments) {
    const variable = scope.find(name);
    if (write) (variable ?? declareGlobal(name, top)).writes.push(write);
    else if (variable) variable.open = true;
  }
  return uses;
}

/** Whether a value goes somewhere as a whole, where it is no longer followed. */
export function isHandedOn(node: AnyNode, parent: AnyNode): boolean {
  if (parent.type === 'CallExpression' || parent.type === 'NewExpression')
    return node !== parent.callee;
  return (
    parent.type === 'SpreadElement' ||
    parent.type === 'Property' ||
    parent.type === 'ForInStatement'
  );
}

/** What a callback gets in `import('x').then(callback)`. */
function promisedTo(call: AnyNode, scope: Scope): Write | undefined {
  if (call.type !== 'CallExpression' || call.callee.type !== 'MemberExpression') return undefined;
  const { object } = call.callee;
  return object.type === 'ImportExpression' ? { node: object, scope, keys: [] } : undefined;
}

/** An assignment to a name that was never declared does not hide the global of that name. */
function declareGlobal(name: string, top: Scope): Variable {
  const variable = top.declare(name);
  const node: AnyNode = { type: 'Identifier', name, start: 0, end: 0 };
  if (isWatchedGlobal(name)) variable.writes.push({ node, scope: new Scope(), keys: [] });
  return variable;
}
