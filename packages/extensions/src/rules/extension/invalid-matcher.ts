import { runsOf } from '../../read/runs';
import { extensionRule, type Fault } from '../define';

const TOOLS = [
  'Bash',
  'Read',
  'Edit',
  'Write',
  'Glob',
  'Grep',
  'WebFetch',
  'WebSearch',
  'NotebookEdit',
];

export const invalidMatcher = extensionRule({
  id: 'extension/invalid-matcher',
  severity: 'error',
  summary: "Every hook's matcher can match.",
  help:
    'A matcher is `*`, exact names joined by `|`, or a regular expression, and is tested against the ' +
    "tool's name alone. A hook whose matcher is none of these never runs, and nothing says so.",
  check({ files, fault }) {
    for (const file of files) {
      const seen = new Set<string>();
      for (const { matcher, name, path = [] } of runsOf(file)) {
        const group = path.at(-2) === 'hooks' ? path.slice(0, -2) : path;
        if (matcher === undefined || seen.size === seen.add(group.join()).size) continue;
        const found = faultOf(matcher, /^(P\w+ToolUse|Permission)/.test(name));
        if (found) fault(file, { ...found, path: [...group, 'matcher'], evidence: matcher });
      }
    }
  },
});

function faultOf(matcher: string, isOfTools: boolean): Fault | undefined {
  if (matcher === '*') return undefined;
  try {
    new RegExp(matcher);
  } catch {
    return { message: 'The matcher is not a valid regular expression.' };
  }
  if (!isOfTools) return undefined;
  if (
    TOOLS.some(
      (tool) =>
        matcher.startsWith(`${tool}(`) && /^\([^?|]*[ :*][^|]*\)$/.test(matcher.slice(tool.length)),
    )
  )
    return { message: 'The matcher is a permission rule, which belongs in `if`.' };
  const names = /^[\w\s,|-]+$/.test(matcher) ? matcher.split(/[\s,|]+/) : [];
  const server = names.find((name) => /^mcp__(?!.*__)/.test(name));
  if (server)
    return {
      severity: 'warning',
      message: `No tool is named ${server}. For a server's tools, write \`${server}__.*\`.`,
    };
  const meant = TOOLS.find((tool) => !names.includes(tool) && names.includes(tool.toLowerCase()));
  return meant
    ? { severity: 'warning', message: `Matchers heed case, and the tool is named ${meant}.` }
    : undefined;
}
