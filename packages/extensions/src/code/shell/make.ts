import type { Interpreter } from '../machine';
import { joined, literal, unknown } from '../value';
import { readOptions } from './options';
import type { Program } from './program';

const RULE = /^([^\s:=#][^:=#]*):(?!=)([^;#]*)/;
const ASSIGNMENT = /^(?:export +)?(\w+) *[:?+]?= *(.*)/;

/** Follows the recipes of the goals that are asked for. */
export const make: Program = ({ args, machine }) => {
  const { operands, values } = readOptions(args, '-C -f --directory --file');
  const [folder = literal('.')] = values('-C --directory');
  const [name = literal('Makefile')] = values('-f --file');
  const goals = operands.map(({ text }) => text);
  const follow: Interpreter = (unit) =>
    machine.follow({ ...unit, text: asShell(unit.text, goals) }, 'shell');
  const file = name.text.includes('/') ? name : joined([folder, name], '/');
  if (machine.isBundled(file)) machine.runFile(file, follow);
  else machine.noteBuild(folder);
  return unknown();
};

/** The assignments and the wanted recipes, each on its own line. */
function asShell(makefile: string, goals: readonly string[]): string {
  const lines = makefile.split('\n');
  const wanted = withPrerequisites(lines, goals);
  let isWanted = false;
  const translate = (line: string): string => {
    if (line.startsWith('\t')) return isWanted ? line.replace(/^\t[@+-]*/, '') : '';
    const [, name, value = ''] = ASSIGNMENT.exec(line) ?? [];
    if (name !== undefined) return `${name}="${value.replace(/"|\\$/g, '')}"`;
    const targets = RULE.exec(line)?.[1];
    if (targets !== undefined) isWanted = wordsOf(targets).some((target) => wanted.has(target));
    return '';
  };
  return lines
    .map(translate)
    .join('\n')
    .replace(/\$\$|\$\((\w+)\)|\$\(shell /g, (all, name?: string) =>
      name ? `\${${name}}` : all === '$$' ? '$' : '$(',
    );
}

function withPrerequisites(lines: readonly string[], goals: readonly string[]): Set<string> {
  const needs = new Map<string, string[]>();
  for (const line of lines) {
    const [, targets = '', prerequisites = ''] = RULE.exec(line) ?? [];
    for (const target of wordsOf(targets))
      needs.set(target, [...(needs.get(target) ?? []), ...wordsOf(prerequisites)]);
  }
  const first = [...needs.keys()].filter((target) => !target.startsWith('.')).slice(0, 1);
  const named = goals.filter((goal) => !goal.includes('='));
  const wanted = new Set(named.length > 0 ? named : first);
  for (const target of wanted) for (const other of needs.get(target) ?? []) wanted.add(other);
  return wanted;
}

const wordsOf = (text: string): string[] => text.match(/\S+/g) ?? [];
