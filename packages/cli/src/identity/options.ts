import type { HttpTarget, StdioTarget } from '@mcpward/client-probe';
import type { Identity, JsonObject } from '@mcpward/model';

/** What the CLI gives the identity rules. A saved contract has neither member. */
interface IdentityOptions {
  target?: StdioTarget | HttpTarget;
  identity?: Identity;
}

export function identityOptions(options: JsonObject): IdentityOptions {
  return options;
}
