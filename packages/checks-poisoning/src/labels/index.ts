import type { JsonObject, ToolLabel } from '@mcpward/model';
import { destroys } from './destroys';
import { profileOf } from './profile';
import { reachesOut } from './reaches-out';
import { runsCode } from './runs-code';
import type { Sign } from './sign';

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
  const profile = profileOf(tool);
  return (Object.keys(signs) as ToolLabel['name'][]).flatMap((name) => {
    const clue = signs[name].map((sign) => sign(profile)).find(Boolean);
    return clue ? [{ name, ...clue }] : [];
  });
}
