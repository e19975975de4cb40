import { asArray, asObject, type ExtensionFile } from '@mcpward/model';
import { parseRule, splitRules } from '../../permissions/rule';
import type { Path } from '../../read/place';
import { runsOf, valueAt } from '../../read/runs';
import { extensionRule, type Fault } from '../define';

const LISTS = ['allowed-tools', 'disallowed-tools', 'tools', 'disallowedTools'];
const TOOLS = ['Bash', 'Read', 'Edit', 'Write', 'WebFetch'];

export const permissionRule = extensionRule({
  id: 'extension/permission-rule',
  severity: 'error',
  summary: 'Every permission rule is well formed, and has an effect.',
  help:
    'A rule is `Tool` or `Tool(specifier)`. A client passes over any other, so a denial that is ' +
    'written wrongly denies nothing.',
  check({ files, fault }) {
    for (const file of files) {
      for (const [rule, path] of rulesIn(file)) {
        const found =
          typeof rule === 'string'
            ? faultOf(rule, file, path.includes('allow'))
            : { message: 'A rule must be a string.' };
        if (found)
          fault(file, {
            ...found,
            path,
            evidence: typeof rule === 'string' ? rule : JSON.stringify(rule),
          });
      }
    }
  },
});

function rulesIn(file: ExtensionFile): (readonly [unknown, Path])[] {
  const conditions = runsOf(file).flatMap(({ definition, path = [] }) => {
    const condition = asObject(definition).if;
    return condition === undefined ? [] : [[condition, [...path, 'if']] as const];
  });
  if (file.kind === 'settings') {
    const lists = ['allow', 'ask', 'deny'].map((effect) => ['permissions', effect]);
    const rules = lists.flatMap((at) =>
      asArray(valueAt(file.data, at)).map((rule, index) => [rule, [...at, index]] as const),
    );
    return [...rules, ...conditions];
  }
  const lists = /^(skill|command|agent)$/.test(file.kind) ? LISTS : [];
  return [
    ...lists.flatMap((key) =>
      splitRules(asObject(file.data)[key]).map((rule) => [rule, [key]] as const),
    ),
    ...conditions,
  ];
}

function faultOf(
  text: string,
  { kind, client }: ExtensionFile,
  allows: boolean,
): Fault | undefined {
  const rule = parseRule(text);
  if (!rule) return { message: 'The rule is neither `Tool` nor `Tool(specifier)`.' };
  const { tool, specifier } = rule;
  if (client !== undefined && client !== 'Claude Code') return undefined;
  const useless = (message: string): Fault => ({ severity: 'warning', message });
  if (specifier?.trim() === '')
    return { message: `The parentheses are empty. For every use, write \`${tool}\`.` };
  if (tool === 'Bash' && /:\*./.test(specifier ?? ''))
    return useless('`:*` is a wildcard only at the end of a rule.');
  if (tool === 'WebFetch' && specifier !== undefined && !/^(domain:[^/]+|\*)$/.test(specifier))
    return { message: 'A rule for WebFetch has the form `WebFetch(domain:example.com)`.' };
  if (kind !== 'settings') return undefined;
  if (allows && /^(mcp__)?\*$/.test(tool))
    return useless('A wildcard for the tool has no effect in `allow`.');
  if (
    /^(Write|Glob|NotebookEdit)$/.test(tool) &&
    specifier !== undefined &&
    !/^\*+$/.test(specifier)
  )
    return useless(
      `Paths on ${tool} are never consulted. Write the rule for ${tool === 'Glob' ? 'Read' : 'Edit'}.`,
    );
  const meant = TOOLS.find((name) => name !== tool && name.toLowerCase() === tool.toLowerCase());
  return meant ? { message: `Rules heed case, and the tool is named ${meant}.` } : undefined;
}
