/** `1 tool`, `2 tools`. */
export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  // Not `toLocaleString`, whose first call loads locale data and would slow every command.
  const digits = String(count).replace(/\B(?=(\d{3})+$)/g, ',');
  return `${digits} ${count === 1 ? noun : nouns}`;
}

/** `a, b, c and 4 more`. */
export function listOf(items: readonly string[], most = 5): string {
  const shown =
    items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length < 2
    ? shown.join('')
    : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1) ?? ''}`;
}

/** A word for a shell, and for people to read: `shell-quote` would put a backslash before each `@`, `:` and `=`. */
export function quote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
