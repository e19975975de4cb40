import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/javascript';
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

/** This grammar also reads TypeScript and JSX, and goes on after an error. */
export function parseJavaScript(source: string, file: string): Program {
  const spelling = (node: SyntaxNode | undefined): string =>
    node ? source.slice(node.from, node.to) : '';
  const lowerAll = (nodes: readonly SyntaxNode[]): Node[] => nodes.filter(isOperand).map(lower);
  const named = (nodes: readonly SyntaxNode[], kind: string): SyntaxNode | undefined =>
    nodes.find((node) => node.name === kind);

  /** An argument, an item or a parameter, with its `...` or its default. */
  function element(run: readonly SyntaxNode[]): Node {
    const [value = nothing, fallback] = lowerAll(run);
    if (run[0]?.name === 'Spread') return { type: 'spread', value };
    return fallback ? declare(value, fallback, run[0]?.from ?? 0) : value;
  }

  const elements = (parent: SyntaxNode | undefined): Node[] =>
    splitAt(childrenOf(parent), ',').map(element);

  function callable(children: readonly SyntaxNode[]): Node {
    const last = children.at(-1);
    const body: Node =
      last?.name === 'Block' ? lower(last) : { type: 'return', value: lower(last) };
    return { type: 'function', params: elements(named(children, 'ParamList')), body };
  }

  function property(node: SyntaxNode): [Node, Node] {
    const children = childrenOf(node);
    const [first] = children.filter(isOperand);
    if (children[0]?.name === 'Spread') return [text(UNKNOWN), lower(first)];
    const key = /^(Property|Private|VariableDef)/.test(first?.name ?? '')
      ? text(spelling(first))
      : lower(first);
    if (named(children, 'ParamList')) return [key, callable(children)];
    const colon = children.findIndex((child) => child.name === ':');
    if (colon >= 0) return [key, element(children.slice(colon + 1))];
    const own = name(spelling(first));
    return [key, named(children, 'Equals') ? declare(own, lower(children.at(-1)), node.from) : own];
  }

  function imports(children: readonly SyntaxNode[], at: number): Node {
    const module: Node = {
      type: 'import',
      module: spelling(named(children, 'String')).slice(1, -1),
    };
    const whole = children.filter((child) => child.name === 'VariableDefinition');
    const parts = splitAt(childrenOf(named(children, 'ImportGroup')), ',').map((run) =>
      run.filter(isOperand),
    );
    const body = [
      ...whole.map((child) => declare(lower(child), module, at)),
      ...parts.map((run) => declare(lower(run.at(-1)), member(module, spelling(run[0])), at)),
    ];
    return { type: 'block', body: [module, ...body] };
  }

  function binary(
    left: SyntaxNode | undefined,
    operator: string,
    right: SyntaxNode | undefined,
  ): Node {
    if (operator === 'as' || operator === 'satisfies') return lower(left);
    const parts = [lower(left), lower(right)];
    if (operator === '+') return { type: 'join', parts, separator: '' };
    return operator === '||' || operator === '??'
      ? { type: 'either', options: parts }
      : { type: 'mix', parts };
  }

  function lower(node: SyntaxNode | undefined): Node {
    if (!node) return nothing;
    if (/^(Variable(Name|Definition)|this)$/.test(node.name)) return name(spelling(node));
    const children = childrenOf(node);
    const [first, second, third] = children;
    const [last, at] = [children.at(-1), node.from];
    switch (node.name) {
      case 'String':
        return escapedText(spelling(node).slice(1, -1));
      case 'TemplateString':
        return template(
          source,
          [node.from + 1, node.to - 1],
          node.getChildren('Interpolation'),
          lower,
        );
      case 'Number':
      case 'BooleanLiteral':
        return text(spelling(node));
      case 'ImportMeta':
        return name('import.meta');
      case 'MemberExpression':
        if (last?.name.endsWith('PropertyName')) return member(lower(first), spelling(last));
        return { type: 'member', object: lower(first), key: lower(children.at(-2)) };
      case 'CallExpression':
      case 'NewExpression': {
        const callee = lower(node.name === 'NewExpression' ? second : first);
        const list = named(children, 'ArgList');
        return { type: 'call', callee, args: elements(list), named: [], at: list?.from ?? at };
      }
      case 'DynamicImport':
        return { type: 'call', callee: name('require'), args: lowerAll(children), named: [], at };
      case 'TaggedTemplateExpression':
        return { type: 'call', callee: lower(first), args: [lower(last)], named: [], at };
      case 'BinaryExpression':
        return binary(first, spelling(second), last);
      case 'ConditionalExpression':
        return {
          type: 'either',
          options: [{ type: 'branch', tests: [lower(first)], body: [] }, lower(third), lower(last)],
        };
      case 'ParenthesizedExpression':
      case 'AwaitExpression':
      case 'PostfixExpression':
      case 'ExpressionStatement':
        return lower(children.find((child) => isOperand(child) || child.name === 'this'));
      case 'ArrayExpression':
      case 'ArrayPattern':
        return { type: 'list', items: elements(node) };
      case 'ObjectExpression':
      case 'ObjectPattern':
        return { type: 'record', entries: children.filter(isOperand).map(property) };
      case 'VariableDeclaration': {
        const body = splitAt(children.slice(1), ',').map((run) => {
          const [target = nothing, value = text('')] = lowerAll(run);
          return declare(target, value, at);
        });
        return { type: 'block', body };
      }
      case 'AssignmentExpression': {
        const operator = spelling(second).slice(0, -1);
        const value = operator ? binary(first, operator, last) : lower(last);
        return { type: 'assign', target: lower(first), value, declares: false, at };
      }
      case 'FunctionDeclaration':
        return declare(lower(named(children, 'VariableDefinition')), callable(children), at);
      case 'FunctionExpression':
      case 'ArrowFunction':
        return callable(children);
      case 'ClassDeclaration':
      case 'ClassExpression':
        return declare(
          lower(named(children, 'VariableDefinition')),
          { type: 'class', body: lower(last) },
          at,
        );
      case 'MethodDeclaration':
      case 'PropertyDeclaration': {
        const key = name(
          spelling(children.find((child) => child.name.endsWith('PropertyDefinition'))),
        );
        return declare(
          key,
          node.name === 'MethodDeclaration'
            ? callable(children)
            : (lowerAll(children)[1] ?? nothing),
          at,
        );
      }
      case 'ImportDeclaration':
        return imports(children, at);
      case 'ExportDeclaration':
        if (named(children, 'from'))
          return declare({ type: 'spread', value: nothing }, imports(children, at), at);
        return lower(children.find(isOperand));
      case 'ReturnStatement':
        return { type: 'return', value: lower(children.find(isOperand)) };
      case 'ForStatement': {
        const head = children.find((child) => /^For(Of|In)Spec$/.test(child.name));
        const [target = nothing, over = nothing] = lowerAll(childrenOf(head));
        return head
          ? { type: 'loop', target, over, body: lower(last) }
          : { type: 'mix', parts: lowerAll(children) };
      }
      case 'IfStatement':
      case 'WhileStatement':
      case 'SwitchStatement':
        return { type: 'branch', tests: [lower(second)], body: lowerAll(children.slice(2)) };
      case 'TryStatement':
        return { type: 'branch', tests: [], body: lowerAll(children) };
      case 'Script':
      case 'Block':
      case 'ClassBody':
      case 'SequenceExpression':
        return { type: 'block', body: lowerAll(children) };
      default:
        return { type: 'mix', parts: lowerAll(children) };
    }
  }

  const dialect = /\.[cm]?ts$/.test(file) ? 'ts' : file.endsWith('.tsx') ? 'ts jsx' : 'jsx';
  return programOf(parser.configure({ dialect }).parse(source), lower);
}
