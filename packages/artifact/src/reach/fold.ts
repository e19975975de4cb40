import type { AnyNode, CallExpression, Function as FunctionNode, NewExpression } from 'acorn';
import { globalObjects, isLoader, isWatchedGlobal, kindOfModule, moduleNamed } from './apis';
import { callFunction, callMethod, operate } from './builtins';
import { keyOf, Scope, type Site, type Variable, type Write } from './scope';
import { Api, gap, isConstant, isSite, joined, longestValue, textOf, type Value } from './value';

export type Call = CallExpression | NewExpression;

/** What bundlers rename `require` to. */
const requireAlias = /^(_*require(\$?\d+)?|__non_webpack_require__)$/;

/** Members that stand for their owner, as far as what it reaches goes. */
const transparent = new Set(['default', 'promises']);

const deepestCall = 4;

/** Thrown when a file takes more work than its size can account for. */
export class TooIntricate extends Error {}

/** Works out the values of one file's expressions, as far as they follow from its text. */
export class Folder {
  private readonly known = new Map<AnyNode, Value>();
  private readonly variables = new WeakMap<Variable, Value>();
  private callDepth = 0;

  /** `steps` bounds the work, so that the same file is given up on every machine. */
  constructor(private steps: number) {}

  fold(node: AnyNode, scope: Scope): Value {
    this.spend(1);
    switch (node.type) {
      case 'Literal':
        if (node.value instanceof RegExp) return node.value;
        return typeof node.value === 'string' || typeof node.value === 'number'
          ? node.value
          : undefined;
      case 'Identifier':
        return this.named(node.name, scope);
      case 'MemberExpression': {
        if (node.object.type === 'MetaProperty')
          return this.methodName(node, scope) === 'dirname' ? '.' : undefined;
        const owner = this.fold(node.object, scope);
        if (owner === undefined && node.object.type !== 'MemberExpression') return undefined;
        const key = this.key(keyOf({ key: node.property, computed: node.computed }), scope);
        return key === 'constructor' && this.methodName(node.object, scope) === key
          ? new Api('Function')
          : this.member(owner, key);
      }
      case 'CallExpression':
      case 'NewExpression':
      case 'ArrayExpression':
      case 'BinaryExpression':
      case 'TemplateLiteral':
        return this.remembered(node, scope);
      case 'ObjectExpression':
        return { node, scope };
      case 'FunctionDeclaration':
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
        return { node, scope };
      case 'ImportDeclaration':
      case 'ImportExpression':
        return moduleOf(this.fold(node.source, scope));
      case 'AwaitExpression':
        return this.fold(node.argument, scope);
      case 'ChainExpression':
        return this.fold(node.expression, scope);
      case 'SequenceExpression':
        return this.fold(node.expressions.at(-1) ?? node, scope);
      case 'AssignmentExpression':
        return this.fold(node.operator === '=' ? node.right : node.left, scope);
      case 'LogicalExpression':
        return either([
          this.fold(node.right, scope),
          node.operator === '&&' ? undefined : this.fold(node.left, scope),
        ]);
      case 'ConditionalExpression':
        return either([this.fold(node.consequent, scope), this.fold(node.alternate, scope)]);
      default:
        return undefined;
    }
  }

  /** The values of a list of expressions, with what is spread in it laid out. */
  list(nodes: readonly (AnyNode | null)[], scope: Scope): Value[] {
    const values: Value[] = [];
    for (const node of nodes) {
      const isSpread = node?.type === 'SpreadElement';
      const value = node ? this.fold(isSpread ? node.argument : node, scope) : undefined;
      const items = isSpread ? itemsOf(value) : [value];
      this.spend(items.length);
      if (values.length < longestValue) for (const item of items) values.push(item);
    }
    return values;
  }

  key(key: AnyNode | string, scope: Scope): string {
    return typeof key === 'string' ? key : textOf(this.fold(key, scope));
  }

  /** The `b` of `a.b`. */
  methodName(node: AnyNode, scope: Scope): string | undefined {
    if (node.type === 'SequenceExpression')
      return this.methodName(node.expressions.at(-1) ?? node, scope);
    if (node.type !== 'MemberExpression') return undefined;
    return this.key(keyOf({ key: node.property, computed: node.computed }), scope);
  }

  /** The function that a call runs: the `f` of `f()`, `f.call()` and `f.apply()`. */
  target(callee: AnyNode, scope: Scope): Value {
    const method = this.methodName(callee, scope);
    const isIndirect =
      callee.type === 'MemberExpression' && (method === 'call' || method === 'apply');
    return this.fold(isIndirect ? callee.object : callee, scope);
  }

  member(owner: Value, key: string): Value {
    if (owner instanceof Api) return memberOfApi(owner, key);
    if (Array.isArray(owner) || typeof owner === 'string') {
      return isConstant(owner) || Array.isArray(owner) ? owner[Number(key)] : undefined;
    }
    if (!isSite(owner)) return undefined;
    const { node, scope } = owner;
    if (node.type !== 'ObjectExpression') {
      return key === 'constructor' ? new Api('Function') : undefined;
    }
    this.spend(node.properties.length >> 4);
    const property = node.properties.findLast(
      (each) => each.type === 'Property' && !each.computed && this.key(keyOf(each), scope) === key,
    );
    return property?.type === 'Property' ? this.remembered(property, scope) : undefined;
  }

  spend(steps: number): void {
    this.steps -= steps;
    if (this.steps < 0) throw new TooIntricate();
  }

  private remembered(node: AnyNode, scope: Scope): Value {
    // Inside a folded call, the same node has another value for each set of arguments.
    if (scope.isCall) return this.compute(node, scope);
    if (this.known.has(node)) return this.known.get(node);
    this.known.set(node, undefined);
    const value = this.compute(node, scope);
    this.known.set(node, value);
    return value;
  }

  private compute(node: AnyNode, scope: Scope): Value {
    switch (node.type) {
      case 'Property':
        return this.fold(node.value, scope);
      case 'ArrayExpression':
        return this.list(node.elements, scope);
      case 'BinaryExpression':
        return operate(node.operator, this.fold(node.left, scope), this.fold(node.right, scope));
      case 'TemplateLiteral': {
        const values = this.list(node.expressions, scope);
        return this.paid(
          joined(
            node.quasis.flatMap(({ value }, at) => [
              value.cooked ?? value.raw,
              at < values.length ? values[at] : '',
            ]),
          ),
        );
      }
      case 'CallExpression':
      case 'NewExpression':
        return this.paid(this.call(node, scope));
      default:
        return undefined;
    }
  }

  private paid(value: Value): Value {
    if (typeof value === 'string' || Array.isArray(value) || Buffer.isBuffer(value)) {
      this.spend(value.length >> 4);
    }
    return value;
  }

  private named(name: string, scope: Scope): Value {
    const variable = scope.find(name);
    const value = variable && this.variable(variable);
    if (value instanceof Api) return value;
    if (name === '__dirname') return '.';
    if (name.includes('require') && requireAlias.test(name)) return new Api('require');
    // Wrappers hand these two in as parameters.
    const isGlobal = !variable || (variable.open && (name === 'process' || name === 'global'));
    return isGlobal && isWatchedGlobal(name) ? new Api(name) : value;
  }

  private variable(variable: Variable): Value {
    if (this.variables.has(variable)) return this.variables.get(variable);
    this.variables.set(variable, undefined);
    const values: Value[] = variable.open ? [undefined] : [];
    for (const write of variable.writes) {
      const value = this.written(write);
      values.push(write.appends ? operate('+', values.pop(), value) : value);
    }
    const folded = values.length === 1 ? values[0] : either(values);
    this.variables.set(variable, folded);
    return folded;
  }

  private written({ node, scope, keys }: Write): Value {
    return keys.reduce<Value>(
      (owner, key) => (owner === undefined ? owner : this.member(owner, this.key(key, scope))),
      this.fold(node, scope),
    );
  }

  private call({ callee, arguments: nodes }: Call, scope: Scope): Value {
    const args = (): Value[] => this.list(nodes, scope);
    const method = this.methodName(callee, scope);
    if (callee.type === 'MemberExpression' && method !== undefined) {
      const self = this.fold(callee.object, scope);
      if (self instanceof Api && method === 'bind') return self;
      if (Array.isArray(self) && method === 'map') {
        const [mapper] = args();
        return self.map((item, index) => this.apply(mapper, [item, index]));
      }
      if (Array.isArray(self) && method === 'reduce') {
        const [reducer, ...initial] = args();
        const [first, ...rest] = [...initial, ...self];
        return rest.reduce<Value>(
          (sum, item) => this.paid(this.apply(reducer, [sum, item])),
          first,
        );
      }
      if (self !== undefined && !(self instanceof Api) && !isSite(self)) {
        return callMethod(self, method, args());
      }
    }
    const target = this.target(callee, scope);
    if (target instanceof Api) return this.apply(target, argumentsOf(method, args()));

    const [first] = nodes;
    if (!first) return this.apply(target, []);
    const values = isSite(target) ? argumentsOf(method, args()) : [this.fold(first, scope)];
    return (
      (callee.type === 'Identifier' ? passedModule(values[0]) : undefined) ??
      this.apply(target, values)
    );
  }

  private apply(target: Value, args: readonly Value[]): Value {
    if (target instanceof Api) {
      if (isLoader(target.path)) return moduleOf(args[0]);
      if (target.path === 'Reflect.get') return this.member(args[0], textOf(args[1]));
      if (target.path === 'eval' && args[0] === 'require') return new Api('require');
      return callFunction(target.path, args);
    }
    if (!isSite(target) || target.node.type === 'ObjectExpression') return undefined;
    const result = resultOf(target.node);
    if (!result || this.callDepth === deepestCall) return undefined;

    const scope = Scope.ofCall(target.scope);
    for (const [index, parameter] of target.node.params.entries()) {
      if (parameter.type !== 'Identifier') return undefined;
      this.variables.set(scope.declare(parameter.name), args[index]);
    }
    this.callDepth += 1;
    const value = this.fold(result, scope);
    this.callDepth -= 1;
    // Its members could refer to each other without end.
    return isSite(value) ? undefined : value;
  }
}

/** The arguments that a function gets, where it is called by `call` or `apply`. */
export function argumentsOf(method: string | undefined, args: Value[]): Value[] {
  if (method === 'call') return args.slice(1);
  return method === 'apply' ? itemsOf(args[1]) : args;
}

/** What a function returns, if that is all that it does. */
function resultOf({ body }: Site<FunctionNode & AnyNode>['node']): AnyNode | undefined {
  if (body.type !== 'BlockStatement') return body;
  const [statement] = body.body;
  const isSole = body.body.length === 1 && statement?.type === 'ReturnStatement';
  return (isSole && statement.argument) || undefined;
}

function itemsOf(value: Value): Value[] {
  if (Array.isArray(value)) return value;
  return isConstant(value) || Buffer.isBuffer(value) ? Array.from<Value>(value) : [undefined];
}

function moduleOf(specifier: Value): Api | undefined {
  const name = isConstant(specifier) ? moduleNamed(specifier) : undefined;
  return name === undefined ? undefined : new Api(name);
}

/**
 * A minifier renames `require`, and the helpers that wrap a module. So any function is taken to
 * give back the module that it is handed, or whose unmistakable name it is handed.
 */
function passedModule(argument: Value): Api | undefined {
  if (argument instanceof Api) {
    return moduleNamed(argument.path) === argument.path ? argument : undefined;
  }
  const isName =
    typeof argument === 'string' && /^(node:|child_process$|worker_threads$)/.test(argument);
  return isName ? moduleOf(argument) : undefined;
}

function memberOfApi(owner: Api, key: string): Api | undefined {
  const { path } = owner;
  if (globalObjects.has(path) || path === 'buffer' || path === 'url') {
    return isWatchedGlobal(key) ? new Api(key) : undefined;
  }
  if (path === 'process.env') return new Api(`${path}.${key}`);
  if (path.startsWith('process.env.')) return undefined;
  if (transparent.has(key)) return owner;
  if (key === 'constructor' && path !== 'module') return new Api('Function');
  return new Api(`${path}.${key}`);
}

/** One of several values. An API among them is kept, and a string is no longer known in full. */
function either(values: readonly Value[]): Value {
  const apis = values.filter((value) => value instanceof Api);
  const text = values.find((value) => typeof value === 'string');
  const api = apis.find(({ path }) => kindOfModule(path)) ?? apis[0];
  if (api && !api.path.startsWith('process.env.')) return api;
  return text === undefined ? undefined : `${gap} ${text} ${gap}`.slice(0, longestValue);
}
