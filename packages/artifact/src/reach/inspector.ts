import type { AnyNode, ObjectPattern } from 'acorn';
import { addressesIn, destinationOf } from './addresses';
import { isLoader, kindOfCall, kindOfMethod, kindOfModule, moduleNamed } from './apis';
import { leadsOutOfSight } from './file-kinds';
import { argumentsOf, type Call, type Folder } from './fold';
import { keyOf, type Scope } from './scope';
import type { Signs } from './signs';
import { isHandedOn, type Use } from './sites';
import { Api, gap, isConstant, textOf, type Value } from './value';

const environment = 'process.env';
const destinationKeys = ['hostname', 'host', 'url', 'baseURL'];
const fileName = /^[^\s:]{1,200}\.[a-z\d]{1,8}$/i;

/** Decides which of a file's expressions are signs. */
export class Inspector {
  readonly loads = new Set<string>();
  readonly paths = new Set<string>();

  constructor(
    private readonly folder: Folder,
    private readonly signs: Signs,
  ) {}

  inspect(use: Use): void {
    const { node, parent, scope } = use;
    switch (node.type) {
      case 'ImportDeclaration':
      case 'ImportExpression':
      case 'ExportAllDeclaration':
      case 'ExportNamedDeclaration':
        if (node.source) this.load(this.folder.fold(node.source, scope), node);
        return;
      case 'ObjectPattern':
        this.pattern(node, parent, scope);
        return;
      case 'Identifier':
      case 'MemberExpression':
        this.reference(use);
        return;
      case 'CallExpression':
      case 'NewExpression':
        this.call(node, scope);
        break;
      default:
    }
    const value = this.folder.fold(node, scope);
    if (typeof value === 'string' || Buffer.isBuffer(value)) this.text(textOf(value), use);
  }

  private text(text: string, { node, parent, scope }: Use): void {
    if (text.length < 4) return;
    this.folder.spend(text.length >> 4);
    for (const { kind, detail } of addressesIn(text)) this.signs.add(kind, detail, node);
    if (!text.includes('.')) return;
    if (fileName.test(text)) this.paths.add(text.replaceAll(gap, '*'));
    if (destinationKeys.includes(this.memberGiven(parent, scope) ?? '')) {
      const host = destinationOf(text);
      if (host) this.signs.add('host', host, node);
    }
  }

  /** The `b` of `{ b: value }` and of `a.b = value`. */
  private memberGiven(node: AnyNode, scope: Scope): string | undefined {
    if (node.type === 'AssignmentExpression') return this.folder.methodName(node.left, scope);
    return node.type === 'Property' ? this.folder.key(keyOf(node), scope) : undefined;
  }

  private reference({ node, parent, scope }: Use): void {
    const value = this.folder.fold(node, scope);
    if (!(value instanceof Api)) return;
    const { path } = value;
    if (path.startsWith(`${environment}.`)) {
      this.signs.add('env', path.slice(environment.length + 1), node);
    } else if (!isHandedOn(node, parent)) {
      return;
    } else if (path === environment) {
      this.signs.add('env', 'as a whole', node);
    } else if (path === 'eval' || (path.includes('.') && kindOfCall(path) === 'process')) {
      // Whoever gets it can call it under any name.
      this.signs.add(path === 'eval' ? path : 'process', lastOf(path), node);
    }
  }

  /** `const { HOME } = process.env`. */
  private pattern({ properties }: ObjectPattern, parent: AnyNode, scope: Scope): void {
    const from =
      parent.type === 'VariableDeclarator'
        ? parent.init
        : 'right' in parent
          ? parent.right
          : undefined;
    const value = from ? this.folder.fold(from, scope) : undefined;
    if (!(value instanceof Api) || value.path !== environment) return;
    for (const property of properties) {
      const name =
        property.type === 'Property' ? this.folder.key(keyOf(property), scope) : 'as a whole';
      this.signs.add('env', name, property);
    }
  }

  private call(node: Call, scope: Scope): void {
    const { folder, signs } = this;
    const target = folder.target(node.callee, scope);
    const method = folder.methodName(node.callee, scope);
    const args = (): Value[] => argumentsOf(method, folder.list(node.arguments, scope));
    const path = target instanceof Api ? target.path : undefined;
    if (path !== undefined && isLoader(path)) {
      if (node.arguments.length > 0) this.load(args()[0], node);
      return;
    }
    const name = path === undefined ? (method ?? '') : lastOf(path);
    const kind = path === undefined ? kindOfMethod(name) : kindOfCall(path);
    if (kind === 'network') {
      signs.add(kind, path?.split('.', 1)[0] ?? name, node);
      const host = args()
        .slice(0, 2)
        .map((value) => this.destination(value))
        .find(Boolean);
      if (host) signs.add('request', host, node);
    } else if (kind === 'process') {
      signs.add(kind, `${name} ${programOf(args()[0])}`.trim(), node);
    } else if (kind === 'eval') {
      const code = args().findLast(isConstant) ?? '';
      // Shorter text is a parameter's name, or an idiom such as `return this`.
      signs.add(kind, code.length > 24 ? `${name} ${code}` : name, node);
    } else if (kind) {
      signs.add(kind, path?.startsWith('WebAssembly.') ? 'WebAssembly' : name, node);
    } else if (path === undefined && node.arguments[0]?.type === 'Literal') {
      // A renamed `require` shows only in what it gives.
      const result = folder.fold(node, scope);
      if (result instanceof Api) this.module(result.path, node);
    }
  }

  private destination(value: Value): string | undefined {
    return [value, ...destinationKeys.map((key) => this.folder.member(value, key))]
      .map((each) => (typeof each === 'string' ? destinationOf(each) : undefined))
      .find(Boolean);
  }

  private load(specifier: Value, node: AnyNode): void {
    if (typeof specifier === 'number') return;
    if (!isConstant(specifier)) {
      this.signs.add('load', 'computed', node);
      this.loads.add(textOf(specifier).replaceAll(gap, '*'));
    } else if (/^(data|https?):/i.test(specifier)) {
      this.signs.add('eval', 'import', node);
    } else {
      this.loads.add(specifier);
      this.module(moduleNamed(specifier), node);
      if (leadsOutOfSight(this.signs.file, specifier)) this.signs.add('load', specifier, node);
    }
  }

  private module(name: string | undefined, node: AnyNode): void {
    const kind = name === undefined ? undefined : kindOfModule(name);
    if (kind && name) this.signs.add(kind, name, node);
  }
}

function lastOf(path: string): string {
  return path.slice(path.lastIndexOf('.') + 1);
}

/** The program that a command starts, where it is fixed. */
function programOf(command: Value): string {
  const [word = ''] = textOf(command).trimStart().split(/\s/, 1);
  return word.includes(gap) ? '' : word;
}
