import { posix } from 'node:path';
import { revealed } from '../decode';
import { OWN, type Interpreter, type Machine } from '../machine';
import {
  derived,
  either,
  isKnown,
  joined,
  list,
  literal,
  originsOf,
  record,
  rendered,
  unknown,
  UNKNOWN,
  type Arguments,
  type Value,
} from '../value';
import { MAX_ITEMS, type Call, type Model, type Models, type ScriptLanguage } from './call';
import { parseJavaScript } from './javascript';
import { libraryModels } from './library';
import { apiPath, memberOf, memberToChange, store } from './members';
import { GATHERS, methodModels } from './methods';
import { libraryValue } from './offered';
import { parsePython } from './python';
import { Scope } from './scope';
import type { Node } from './syntax';
import { unmodelled } from './unmodelled';

type Of<Type extends Node['type']> = Extract<Node, { type: Type }>;

const MAX_CALL_DEPTH = 24;
/** A function is followed afresh so often, since what it closes over may have changed. */
const FRESH_CALLS = 2;

export const interpreterOf =
  (language: ScriptLanguage): Interpreter =>
  (unit, machine) => {
    const { body, flawAt } =
      language === 'python' ? parsePython(unit.text) : parseJavaScript(unit.text, unit.file);
    if (flawAt !== undefined) machine.noteFlaw(flawAt);
    return new Script(machine, language).module(body);
  };

/** Takes every branch once, follows calls with their arguments, and keeps what each name may hold. */
class Script {
  private readonly calls = new Map<Node, { count: number; results: Map<string, Value> }>();
  private readonly uncalled = new Map<Node, Value>();
  private readonly running = new Set<Node>();
  private readonly modules = new Map<string, Value | undefined>();
  private readonly libraryModels = lookUpIn(libraryModels);
  private readonly methodModels = lookUpIn(methodModels);

  constructor(
    private readonly machine: Machine,
    private readonly language: ScriptLanguage,
  ) {}

  module(program: Node): Value {
    const scope = new Scope();
    const exported = record(new Map());
    const module = { ...record(new Map([['exports', exported]])), api: 'module' };
    if (this.language === 'javascript') scope.names.set('module', module).set('exports', exported);
    this.evaluate(program, scope);
    // A function may be called in a way that was not followed, as by a framework.
    for (const [node, value] of this.uncalled) if (!this.calls.has(node)) this.invoke(value);
    const whole = module.fields?.get('exports') ?? exported;
    return { ...whole, origins: [], fields: new Map([...scope.names, ...(whole.fields ?? [])]) };
  }

  private evaluate(node: Node, scope: Scope): Value {
    const { machine } = this;
    const all = (nodes: readonly Node[]): Value[] =>
      nodes.map((part) => this.evaluate(part, scope));
    machine.step();
    switch (node.type) {
      case 'text':
        return node.isDisguised ? revealed(node.text) : machine.quoted(node.text);
      case 'name':
        return scope.get(node.name) ?? libraryValue(apiPath('', node.name), machine);
      case 'member':
        return memberOf(this.evaluate(node.object, scope), this.evaluate(node.key, scope), machine);
      case 'call':
        return this.call(node, scope);
      case 'spread':
        return this.evaluate(node.value, scope);
      case 'list':
        return list(this.spread(node.items, scope));
      case 'record':
        return this.record(node, scope);
      case 'join': {
        const parts = all(node.parts);
        if (!parts.every(({ items }) => items)) return joined(parts.map(rendered), node.separator);
        return list(parts.flatMap(({ items = [] }) => items).slice(0, MAX_ITEMS));
      }
      case 'either':
        return all(node.options).reduce(either);
      case 'mix':
        return derived(all(node.parts));
      case 'assign': {
        const value = this.evaluate(node.value, scope);
        machine.step(node.at);
        this.bind(node.target, value, scope, node.declares);
        return value;
      }
      case 'function':
        return this.closure(node, scope);
      case 'class':
        return this.class(node, scope);
      case 'import':
        return this.load(node.module);
      case 'global':
        for (const name of node.names) scope.outerNames.add(name);
        return unknown();
      case 'block': {
        const isFunction = (part: Node): boolean =>
          part.type === 'assign' && part.declares && part.value.type === 'function';
        if (this.language === 'javascript') all(node.body.filter(isFunction));
        return all(node.body).at(-1) ?? unknown();
      }
      case 'branch':
        for (const test of all(node.tests)) machine.consult(test);
        scope.branches++;
        all(node.body);
        scope.branches--;
        return unknown();
      case 'loop':
        return this.loop(node, scope);
      case 'return': {
        const value = this.evaluate(node.value, scope);
        scope.result = scope.result ? either(scope.result, value) : value;
        return value;
      }
    }
  }

  private spread(nodes: readonly Node[], scope: Scope): Value[] {
    return nodes.flatMap((node) => {
      const value = this.evaluate(node, scope);
      if (node.type !== 'spread') return [value];
      const letters =
        isKnown(value) && this.language === 'javascript' && value.text.length <= MAX_ITEMS;
      return (
        value.items?.slice(0, MAX_ITEMS) ??
        (letters ? Array.from(value.text, (letter) => derived([value], letter)) : [value])
      );
    });
  }

  private record({ entries }: Of<'record'>, scope: Scope): Value {
    const object = record(new Map());
    for (const [keyNode, valueNode] of entries) {
      const [key, value] = [this.evaluate(keyNode, scope), this.evaluate(valueNode, scope)];
      const spread = key.text === UNKNOWN ? value.fields : undefined;
      if (spread) this.machine.step(undefined, spread.size);
      if (!spread) store(object, key, value);
      else if (!this.machine.isTired)
        for (const [name, field] of spread) store(object, literal(name), field);
    }
    return object;
  }

  private loop({ target, over, body }: Of<'loop'>, scope: Scope): Value {
    const whole = this.evaluate(over, scope);
    const items = whole.items?.length ? whole.items.slice(0, MAX_ITEMS) : undefined;
    const results: Value[] = [];
    for (const item of items ?? [
      derived([whole], /[/*]/.test(whole.text) ? whole.text : UNKNOWN),
    ]) {
      this.bind(target, item, scope, true);
      results.push(this.evaluate(body, scope));
      if (this.machine.isTired) break;
    }
    return items ? list(results) : derived(results, results[0]?.text);
  }

  private bind(target: Node, value: Value, scope: Scope, declares: boolean): void {
    const { machine } = this;
    if (target.type === 'name') scope.set(target.name, value, declares);
    else if (target.type === 'assign')
      this.bind(target.target, either(value, this.evaluate(target.value, scope)), scope, declares);
    else if (target.type === 'list') {
      for (const [index, item] of target.items.entries())
        this.bind(item, value.items?.[index] ?? derived([value]), scope, declares);
    } else if (target.type === 'record') {
      for (const [key, item] of target.entries)
        this.bind(item, memberOf(value, this.evaluate(key, scope), machine), scope, declares);
    } else if (target.type === 'spread') {
      if (target.value.type !== 'mix') this.bind(target.value, value, scope, declares);
      else for (const [name, field] of value.fields ?? []) scope.set(name, field, true);
    } else if (target.type === 'member') {
      const [object, key] = [this.toChange(target.object, scope), this.evaluate(target.key, scope)];
      if (object.api === 'environment') return machine.setVariable(key.text, value);
      store(object, key, value);
      this.spreadOrigins(target.object, value, scope);
    }
  }

  private toChange(node: Node, scope: Scope): Value {
    if (node.type !== 'member') return this.evaluate(node, scope);
    return memberToChange(
      this.toChange(node.object, scope),
      this.evaluate(node.key, scope),
      this.machine,
    );
  }

  /** What is put into `a.b.c` is also in `a`. */
  private spreadOrigins(part: Node, value: Value, scope: Scope): void {
    if (part.type === 'member') return this.spreadOrigins(part.object, value, scope);
    const holder = part.type === 'name' ? scope.get(part.name) : undefined;
    if (holder) holder.origins = originsOf([holder, value]);
  }

  private closure(node: Of<'function'>, outer: Scope): Value {
    const { machine } = this;
    const { unit } = machine;
    const call = (args: Arguments): Value => {
      const given = [...args.positional, ...args.named.values()];
      const history = this.calls.get(node) ?? { count: 0, results: new Map<string, Value>() };
      this.calls.set(node, history);
      const signature = given.map((value) => signatureOf(value, machine.isTired)).join('|');
      const earlier = history.count++ >= FRESH_CALLS ? history.results.get(signature) : undefined;
      if (earlier) return { ...earlier };
      if (this.running.has(node) || this.running.size > MAX_CALL_DEPTH) return derived(given);

      const scope = new Scope(outer);
      this.running.add(node);
      machine.within(unit, () => {
        this.pass(node.params, args, scope);
        this.evaluate(node.body, scope);
      });
      this.running.delete(node);
      const result = scope.result ?? unknown();
      history.results.set(signature, result);
      return result;
    };
    const value = { ...unknown(), call };
    this.uncalled.set(node, value);
    return value;
  }

  private pass(params: readonly Node[], { positional, named }: Arguments, scope: Scope): void {
    const nameOf = (param: Node): string =>
      param.type === 'assign' ? nameOf(param.target) : param.type === 'name' ? param.name : '';
    const [first] = params;
    const self = first && /^(self|cls)$/.test(nameOf(first)) ? scope.get('this') : undefined;
    const left = self ? [self, ...positional] : [...positional];
    for (const param of params) {
      const rest = (): Value => (left.length > 0 ? list(left.splice(0)) : record(new Map(named)));
      const value = param.type === 'spread' ? rest() : (named.get(nameOf(param)) ?? left.shift());
      this.bind(param, value ?? unknown(), scope, true);
    }
  }

  /** A class and all its instances are one object. */
  private class({ body }: Of<'class'>, outer: Scope): Value {
    const fields = new Map<string, Value>();
    const object = record(fields);
    const scope = new Scope(outer);
    scope.names.set('this', object);
    this.evaluate(body, scope);
    // Its members are reached through the object, and must not hide a name outside it.
    for (const [name, value] of scope.names) {
      if (name === 'this') continue;
      fields.set(name, value);
      scope.names.delete(name);
    }
    object.call = (args) => {
      const construct = fields.get('__init__') ?? fields.get('constructor');
      construct?.call?.(args);
      for (const value of construct ? [] : args.positional) store(object, unknown(), value);
      for (const [name, value] of args.named) store(object, literal(name), value);
      return object;
    };
    return object;
  }

  private load(module: string): Value {
    const { machine, language } = this;
    const here = posix.join(OWN, posix.dirname(machine.unit.file));
    // A package's own code runs before that of any module in it.
    const parent = language === 'python' ? /^(.*\w)\.\w+$/.exec(module)?.[1] : undefined;
    if (parent !== undefined) this.load(parent);
    const api = module.replace(/^node:/, '').replaceAll('/', '.');
    const filesOf = language === 'python' ? pythonFiles : javaScriptFiles;
    if (!this.modules.has(module))
      this.modules.set(module, machine.importFile(filesOf(module, here), language));
    const own = this.modules.get(module);
    return own ?? (module.startsWith('.') ? unknown() : libraryValue(api, machine));
  }

  private call(node: Of<'call'>, scope: Scope): Value {
    const { machine } = this;
    const { callee } = node;
    const changes =
      callee.type === 'member' && callee.key.type === 'text' && GATHERS.test(callee.key.text);
    const receiver =
      callee.type !== 'member'
        ? unknown()
        : changes
          ? this.toChange(callee.object, scope)
          : this.evaluate(callee.object, scope);
    const key = callee.type === 'member' ? this.evaluate(callee.key, scope) : undefined;
    const target = key ? memberOf(receiver, key, machine) : this.evaluate(callee, scope);
    const positional = this.spread(node.args, scope);
    const named = new Map(node.named.map(([name, value]) => [name, this.evaluate(value, scope)]));
    machine.step(node.at);
    const result = this.apply(target, { positional, named }, receiver, key?.text);
    if (changes) this.spreadOrigins(callee, receiver, scope);
    return result;
  }

  private invoke(callee: Value, ...positional: Value[]): Value {
    return this.apply(callee, { positional, named: new Map() }, unknown());
  }

  private apply(callee: Value, args: Arguments, receiver: Value, method?: string): Value {
    if (callee.call) return callee.call(args);
    const { machine, language } = this;
    const { api } = callee;
    const [first = unknown(), second = unknown()] = args.positional;
    if (api === 'getattr') return memberOf(first, second, machine);
    if (api === 'os.getenv')
      return either(isKnown(first) ? machine.variable(first.text) : unknown(), second);

    const call: Call = {
      ...args,
      method: method ?? api?.split('.').at(-1) ?? '',
      receiver,
      machine,
      language,
      invoke: (value, ...given) => this.invoke(value, ...given),
      load: (module) => this.load(module),
    };
    const modelled =
      (api === undefined ? undefined : applyModel(this.libraryModels, api, call)) ??
      (method === undefined && !/^[A-Z]/.test(call.method)
        ? undefined
        : applyModel(this.methodModels, call.method, call));
    const result = modelled ?? unmodelled(call, api);
    if (/^(then|map|flatMap|forEach|filter|find|some|every|Promise)$/.test(call.method))
      return result;
    for (const { call: callback } of args.positional) {
      const given = (): Value => ({
        ...derived([result], result.text),
        ...(result.sink && { sink: result.sink }),
      });
      callback?.({ positional: [given(), given()], named: new Map() });
    }
    return result;
  }
}

/** Looks up the models for a name, and remembers them, since code calls the same few things again and again. */
function lookUpIn(models: Models): (name: string) => Model[] {
  const known = new Map<string, Model[]>();
  return (name) => {
    const found =
      known.get(name) ?? models.filter(([pattern]) => pattern.test(name)).map(([, model]) => model);
    known.set(name, found);
    return found;
  };
}

function applyModel(
  modelsFor: (name: string) => Model[],
  name: string,
  call: Call,
): Value | undefined {
  for (const model of modelsFor(name)) {
    const result = model(call);
    if (result) return result;
  }
  return undefined;
}

function signatureOf(value: Value, isCoarse: boolean): string {
  const kinds = [...new Set(value.origins.map(({ kind }) => kind))].sort().join();
  return isCoarse ? kinds : `${kinds} ${value.api ?? ''} ${rendered(value).text.slice(0, 2000)}`;
}

function pythonFiles(module: string, here: string): string[] {
  const dots = /^\.*/.exec(module)?.[0].length ?? 0;
  const path = module.slice(dots).replaceAll('.', '/');
  const folders = dots > 0 ? [`${here}${'/..'.repeat(dots - 1)}`] : [here, `${here}/..`];
  return folders.flatMap((folder) => [`${folder}/${path}.py`, `${folder}/${path}/__init__.py`]);
}

function javaScriptFiles(module: string, here: string): string[] {
  if (!/^[./]/.test(module)) return [];
  const path = module.startsWith('.') ? `${here}/${module}` : module;
  const suffixes = ['.js', '.cjs', '.mjs', '.ts', '/index.js', '/index.ts'];
  return [path, path.replace(/\.js$/, '.ts'), ...suffixes.map((suffix) => path + suffix)];
}
