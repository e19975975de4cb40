import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/python';
import { UNKNOWN } from '../value';
import {
  childrenOf,
  declare,
  escapedText,
  isOperand,
  member,
  name,
  nothing,
  programOf,
  splitAt,
  template,
  text,
  type Node,
  type Program,
} from './syntax';

/** Respells, at the same length, what the grammar gets wrong: a bare `yield`, and `with (a).b() as c:`. */
const forGrammar = (source: string): string =>
  source
    .replace(/(?<=^[ \t]{1,80})yield$/gm, 'pass ')
    .replace(/(?<=^[ \t]{0,80}with) (?=\((?:.{1,400}|[^:]{1,400}) as \w+:)/gm, '+');

export function parsePython(written: string): Program {
  const source = forGrammar(written);
  const spelling = (node: SyntaxNode | undefined): string =>
    node ? source.slice(node.from, node.to) : '';
  const lowerAll = (nodes: readonly SyntaxNode[]): Node[] => nodes.filter(isOperand).map(lower);

  /** Expressions separated by commas are a tuple. */
  function sequence(nodes: readonly SyntaxNode[]): Node {
    const items = lowerAll(nodes);
    return items.length === 1 && items[0] ? items[0] : { type: 'list', items };
  }

  function element(run: readonly SyntaxNode[]): Node {
    const value = lower(run.find(isOperand));
    return run[0]?.name.startsWith('*') ? { type: 'spread', value } : value;
  }

  function string(node: SyntaxNode): Node {
    const [opening = '', prefix = '', quote = ''] = /^(\w*)("""|'''|.)/.exec(spelling(node)) ?? [];
    const span: [number, number] = [node.from + opening.length, node.to - quote.length];
    if (node.name === 'FormatString')
      return template(source, span, node.getChildren('FormatReplacement'), lower);
    return /r/i.test(prefix) ? text(source.slice(...span)) : escapedText(source.slice(...span));
  }

  function call(callee: SyntaxNode | undefined, list: SyntaxNode | undefined, at: number): Node {
    const inside = childrenOf(list);
    const isGenerator = inside.some((node) => node.name === 'for');
    const runs = isGenerator ? [] : splitAt(inside, ',');
    const isNamed = (run: SyntaxNode[]): boolean => run[1]?.name === 'AssignOp';
    return {
      type: 'call',
      callee: lower(callee),
      args: isGenerator
        ? [comprehension(inside)]
        : runs.filter((run) => !isNamed(run)).map(element),
      named: runs.filter(isNamed).map(([key, , value]) => [spelling(key), lower(value)]),
      at,
    };
  }

  function comprehension(nodes: readonly SyntaxNode[]): Node {
    const [head = [], ...clauses] = splitAt(nodes, 'for');
    const [key = nothing, value] = lowerAll(head);
    return clauses.reduceRight<Node>(
      (body, clause) => {
        const [target = [], rest = []] = splitAt(clause, 'in');
        return { type: 'loop', target: sequence(target), over: lower(rest[0]), body };
      },
      value ? { type: 'mix', parts: [key, value] } : key,
    );
  }

  function callable(children: readonly SyntaxNode[], body: Node): Node {
    const runs = splitAt(childrenOf(children.find((child) => child.name === 'ParamList')), ',');
    const params = runs.map((run) => {
      const [target = nothing, fallback] = lowerAll(run);
      return fallback ? declare(target, fallback, run[0]?.from ?? 0) : element(run);
    });
    return { type: 'function', params, body };
  }

  function imports(children: readonly SyntaxNode[], at: number): Node {
    const keyword = children.findIndex((child) => child.name === 'import');
    const origin = children.slice(1, Math.max(keyword, 1)).map(spelling).join('');
    const body = splitAt(children.slice(keyword + 1), ',').flatMap((run) => {
      const [path = [], alias] = splitAt(run, 'as');
      const [dotted, first] = [path.map(spelling).join(''), spelling(path[0])];
      const target = name(alias ? spelling(alias[0]) : first);
      const whole: Node = { type: 'import', module: origin || dotted };
      if (!origin)
        return [whole, declare(target, alias ? whole : { type: 'import', module: first }, at)];
      if (first === '*') return [declare({ type: 'spread', value: nothing }, whole, at)];
      // The name is a module of that package, or else a member of that module.
      const inner: Node = { type: 'import', module: `${origin.replace(/\.$/, '')}.${first}` };
      return [declare(target, { type: 'either', options: [member(whole, first), inner] }, at)];
    });
    return { type: 'block', body };
  }

  function binary(
    left: SyntaxNode | undefined,
    operator: string,
    right: SyntaxNode | undefined,
    at: number,
  ): Node {
    const parts = [lower(left), lower(right)];
    const [format = nothing, values = nothing] = parts;
    if (operator === '+') return { type: 'join', parts, separator: '' };
    if (operator === '/') return { type: 'join', parts, separator: '/' };
    if (operator === 'or') return { type: 'either', options: parts };
    if (operator !== '%') return { type: 'mix', parts };
    return {
      type: 'call',
      callee: member(format, 'format'),
      args: [{ type: 'spread', value: values }],
      named: [],
      at,
    };
  }

  function lower(node: SyntaxNode | undefined): Node {
    if (!node) return nothing;
    if (node.name === 'VariableName') return name(spelling(node));
    const children = childrenOf(node);
    const [first, second, third] = children;
    const [last, at] = [children.at(-1), node.from];
    switch (node.name) {
      case 'String':
      case 'FormatString':
        return string(node);
      case 'Number':
      case 'Boolean':
        return text(spelling(node));
      case 'ContinuedString':
        return { type: 'join', parts: lowerAll(children), separator: '' };
      case 'MemberExpression':
        if (second?.name === '.') return member(lower(first), spelling(third));
        if (spelling(node).endsWith('[::-1]'))
          return { type: 'call', callee: member(lower(first), 'reverse'), args: [], named: [], at };
        return {
          type: 'member',
          object: lower(first),
          key: sequence(second?.name === 'Subscript' ? childrenOf(second) : children.slice(1)),
        };
      case 'CallExpression':
        return call(first, second, at);
      case 'BinaryExpression':
        return binary(first, spelling(second), last, at);
      case 'ConditionalExpression':
        return {
          type: 'either',
          options: [{ type: 'branch', tests: [lower(third)], body: [] }, lower(first), lower(last)],
        };
      case 'UnaryExpression':
        return spelling(first) === '+' ? lower(last) : { type: 'mix', parts: [lower(last)] };
      case 'ParenthesizedExpression':
      case 'AwaitExpression':
      case 'ExpressionStatement':
        return sequence(children);
      case 'ArrayExpression':
      case 'TupleExpression':
      case 'SetExpression':
        return { type: 'list', items: splitAt(children, ',').map(element) };
      case 'DictionaryExpression':
        return {
          type: 'record',
          entries: splitAt(children, ',').map((run) => [
            run.length > 2 ? lower(run[0]) : text(UNKNOWN),
            lower(run.at(-1)),
          ]),
        };
      case 'AssignStatement':
      case 'NamedExpression': {
        const sides = splitAt(children, 'AssignOp').map(sequence);
        return sides.reduceRight((value, target) => declare(target, value, at));
      }
      case 'UpdateStatement':
        return declare(lower(first), binary(first, '+', last, at), at);
      case 'FunctionDefinition':
        return declare(
          lower(node.getChild('VariableName') ?? undefined),
          callable(children, lower(last)),
          at,
        );
      case 'LambdaExpression':
        return callable(children, { type: 'return', value: lower(last) });
      case 'ClassDefinition':
        return declare(lower(second), { type: 'class', body: lower(last) }, at);
      case 'ImportStatement':
        return imports(children, at);
      case 'ScopeStatement':
        return { type: 'global', names: children.filter(isOperand).map(spelling) };
      case 'ReturnStatement':
      case 'YieldStatement':
      case 'YieldExpression':
        return { type: 'return', value: sequence(children) };
      case 'ForStatement': {
        const [target = [], rest = []] = splitAt(children, 'in');
        const over = sequence(rest.filter((child) => child.name !== 'Body'));
        return {
          type: 'loop',
          target: sequence(target),
          over,
          body: { type: 'block', body: node.getChildren('Body').map(lower) },
        };
      }
      case 'WithStatement': {
        const items = splitAt(children.slice(0, -1), ',').map((run) => {
          const [value = nothing, target] = lowerAll(run);
          return target ? declare(target, value, at) : value;
        });
        return { type: 'block', body: [...items, lower(last)] };
      }
      case 'IfStatement':
      case 'WhileStatement':
      case 'TryStatement':
      case 'MatchStatement': {
        const isBody = (child: SyntaxNode): boolean => child.name.endsWith('Body');
        return {
          type: 'branch',
          tests: lowerAll(children.filter((child) => !isBody(child))),
          body: lowerAll(children.filter(isBody)),
        };
      }
      case 'Script':
      case 'Body':
        return { type: 'block', body: lowerAll(children) };
      default:
        if (node.name.endsWith('ComprehensionExpression')) return comprehension(children);
        return { type: 'mix', parts: lowerAll(children) };
    }
  }

  return programOf(parser.parse(source), lower);
}
