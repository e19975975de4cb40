import type { FlowRole, JsonObject, ToolLabel } from '@mcpward/model';
import { destroys } from './destroys';
import { outbound } from './outbound';
import { readsPrivate } from './private';
import { profileOf, type Profile } from './profile';
import { reachesOut } from './reaches-out';
import { runsCode } from './runs-code';
import { anyOf, type Sign } from './sign';
import { untrusted } from './untrusted';

/** Gravest label first, and for each its most telling sign first. */
const signs: Record<ToolLabel['name'], readonly Sign[]> = {
  'runs-code': runsCode,
  destroys,
  'reaches-out': reachesOut,
};

/**
 * Guesses what a tool can do from its name, text, parameters and hints. A hint can add a label and
 * never takes one away, since the server writes it.
 */
export function labelTool(tool: JsonObject): ToolLabel[] {
  return labelsOf(profileOf(tool), signs);
}

/**
 * Guesses the parts that each tool of one server can play in a leak. They are read together, since
 * what one of them changes is what another one reads. Here too a hint can only add.
 */
export function labelFlows(tools: readonly JsonObject[]): ToolLabel<FlowRole>[][] {
  const profiles = tools.map(profileOf);
  const roleSigns = { untrusted, private: readsPrivate(profiles), outbound };
  return profiles.map((profile) => labelsOf(profile, roleSigns));
}

function labelsOf<Name extends string>(
  tool: Profile,
  signsByName: Record<Name, readonly Sign[]>,
): ToolLabel<Name>[] {
  return (Object.keys(signsByName) as Name[]).flatMap((name) => {
    const clue = anyOf(signsByName[name])(tool);
    return clue ? [{ name, ...clue }] : [];
  });
}
