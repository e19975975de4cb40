import {
  appSetting,
  asObject,
  entriesOf,
  usualExtensions,
  viewsNamedBy,
  type Contract,
  type JsonObject,
  type OpenOptions,
} from '@mcpward/model';
import { servedKinds, type Difference } from './differences';

export type Weigh = (
  difference: Difference,
  contracts: readonly Contract[],
) => 'error' | 'warning' | 'none';

interface Variation {
  audience: string;
  options: OpenOptions;
  weigh: Weigh;
}

const core = { elicitation: {}, roots: {}, sampling: {} };

/** Clients like ours, but for their extensions, or for what they can do for a server. */
export function otherCapabilities(ours: JsonObject): Variation[] {
  const declared = asObject(ours.extensions);
  const isUsual = (name: string): boolean => name in usualExtensions;
  const hasUsual = Object.keys(declared).some(isUsual);
  const extensions = hasUsual
    ? Object.fromEntries(Object.entries(declared).filter(([name]) => !isUsual(name)))
    : { ...usualExtensions, ...declared };
  const byExtensions = {
    audience: `a client ${hasUsual ? 'without' : 'with'} the skills and apps extensions`,
    options: { capabilities: { ...ours, extensions } },
    weigh: weighByExtensions,
  };
  if (Object.keys(core).every((name) => name in ours)) return [byExtensions];
  const capable = {
    audience: 'a client with sampling, elicitation and roots',
    options: { capabilities: { ...core, ...ours } },
    weigh: weighByCore,
  };
  return [byExtensions, capable];
}

/** The specification of apps has a server fall back on plain tools, and keep its app's own tools back. */
const weighByExtensions: Weigh = ({ subject, member, theirs }, contracts) => {
  const isUnseen = theirs !== undefined;
  if (subject.kind !== 'tool') {
    if (servedKinds.includes(subject.kind) && member === undefined)
      return isUnseen ? 'warning' : 'none';
    return 'error';
  }
  const isOfApp = contracts
    .flatMap((contract) => entriesOf(contract, 'tool'))
    .some((tool) => tool.subject.name === subject.name && belongsToApp(tool.definition));
  if (!isOfApp) return 'error';
  return member === '_meta' || (member !== undefined && !isUnseen) ? 'none' : 'warning';
};

function belongsToApp(tool: JsonObject): boolean {
  const saysWhoCalls = appSetting(tool._meta, 'visibility').some(
    ({ value }) => value !== undefined,
  );
  return saysWhoCalls || viewsNamedBy(tool).length > 0;
}

/** Reference servers offer a tool only to the clients that can serve it. */
const weighByCore: Weigh = ({ member }) => (member === undefined ? 'warning' : 'error');
