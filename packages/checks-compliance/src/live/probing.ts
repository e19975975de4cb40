import type { Connection, McpwardError } from '@mcpward/model';

/** What probing one server has opened and learnt so far. Each saves the next probe seconds. */
export interface Probing {
  /** Each second connection, or why there was none. They close with the first connection. */
  spares: (Connection | McpwardError)[];
  /** The server gives no answer to a method that it lacks. */
  ignoresMethods: boolean;
}

export function startProbing(): Probing {
  return { spares: [], ignoresMethods: false };
}
