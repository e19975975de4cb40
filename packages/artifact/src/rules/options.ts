import type { Identity, JsonObject } from '@mcpward/model';
import type { CommandLine, Environment } from '../command';

/** What the CLI gives the identity rules. A saved contract has neither member. */
interface IdentityOptions {
  target?: (CommandLine & { env?: Environment }) | { url: string };
  identity?: Identity;
}

export function identityOptions(options: JsonObject): IdentityOptions {
  return options;
}
