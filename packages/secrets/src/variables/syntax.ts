const reference = /\$\$\{|\$\{([A-Za-z_][A-Za-z0-9_]*)(?::-([^}]*))?\}/g;

export interface Variables {
  valueOf: (name: string) => string | undefined;
  /** Told of each value that is used, so that it can be masked. */
  onUse: (name: string, value: string) => void;
  onMissing: (name: string) => string;
}

/** Replaces `${NAME}` and `${NAME:-default}`. `$${` is a literal `${`. Values are not expanded again. */
export function expandVariables(text: string, variables: Variables): string {
  return text.replace(reference, (_, name?: string, fallback?: string) => {
    if (name === undefined) return '${';
    const value = variables.valueOf(name);
    // As in a shell, an empty value takes the default too.
    if (!value && fallback !== undefined) return fallback;
    if (value === undefined) return variables.onMissing(name);
    variables.onUse(name, value);
    return value;
  });
}

/** Text that `expandVariables` gives back unchanged. */
export function escapeVariables(text: string): string {
  return text.replaceAll('${', () => '$${');
}

/** The values that make `expandVariables` turn `written` into this text, if there are any. */
export function valuesIn(text: string, written: string): Record<string, string> | undefined {
  const names: string[] = [];
  const hole = '\0';
  const [first = '', ...rest] = written
    .replace(reference, (_, name?: string) =>
      name === undefined ? '${' : (names.push(name), hole),
    )
    .split(hole);
  if (!text.startsWith(first)) return undefined;
  const values: Record<string, string> = {};
  let position = first.length;
  for (const [index, literal] of rest.entries()) {
    const end =
      index === rest.length - 1 ? text.length - literal.length : text.indexOf(literal, position);
    if (end < position || !text.startsWith(literal, end)) return undefined;
    values[names[index] ?? ''] = text.slice(position, end);
    position = end + literal.length;
  }
  return values;
}
