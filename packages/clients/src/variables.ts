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
