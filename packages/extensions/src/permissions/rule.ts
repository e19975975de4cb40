/** `Tool` or `Tool(specifier)`. */
export interface PermissionRule {
  tool: string;
  specifier?: string;
}

/** Nothing if the text has neither form. */
export function parseRule(text: string): PermissionRule | undefined {
  const [, tool, specifier] = /^([^\s(),]+)(?:\((.*)\))?$/s.exec(text.trim()) ?? [];
  return tool === undefined ? undefined : { tool, specifier };
}

/** The rules in a list, or in a text that parts them by spaces or commas outside their parentheses. */
export function splitRules(value: unknown): string[] {
  if (Array.isArray(value))
    return value.flatMap((item) =>
      typeof item === 'string' && parseRule(item) && !/\)[\s,]+[\w-]+\(/.test(item)
        ? item.trim()
        : splitRules(item),
    );
  if (typeof value !== 'string') return [];
  const rules: string[] = [];
  let [rule, depth] = ['', 0];
  for (const character of value) {
    if (character === '(') depth++;
    if (character === ')') depth = Math.max(0, depth - 1);
    if (depth > 0 || !/[\s,]/.test(character)) rule += character;
    else if (rule !== '') [rules[rules.length], rule] = [rule, ''];
  }
  return rule === '' ? rules : [...rules, rule];
}
