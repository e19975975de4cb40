import {
  asObject,
  belongsToApp,
  entriesOf,
  usualExtensions,
  withoutUsualExtensions,
  type Contract,
  type Entry,
  type JsonObject,
  type OpenOptions,
} from '@mcpward/model';
import { servedKinds, type Difference } from './differences';

export type Weigh = (
  difference: Difference,
  contracts: readonly [ours: Contract, theirs: Contract],
) => 'error' | 'warning' | 'none';

interface Variation {
  audience: string;
  options: OpenOptions;
  weigh: Weigh;
}

const core = { elicitation: {}, roots: {}, sampling: {} };

/** Clients like ours, but for their extensions, or for what they can do for a server. */
export function otherCapabilities(ours: JsonObject): Variation[] {
  const plain = withoutUsualExtensions(ours);
  const extensions = { ...usualExtensions, ...asObject(ours.extensions) };
  const byExtensions = {
    audience: `a client ${plain ? 'without' : 'with'} the skills and apps extensions`,
    options: { capabilities: plain ?? { ...ours, extensions } },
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
  const [ours] = contracts;
  if (servedKinds.includes(subject.kind) && member === undefined)
    return theirs === undefined || subject.kind === 'fallbackTool' ? 'none' : 'warning';
  if (subject.kind !== 'tool') return 'error';
  const named = (contract: Contract, kind: 'tool' | 'fallbackTool'): Entry[] =>
    entriesOf(contract, kind).filter((tool) => tool.subject.name === subject.name);
  // A fallback is pinned and scanned like any tool.
  if (named(ours, 'fallbackTool').length > 0) return member === undefined ? 'warning' : 'none';
  const tools = contracts.flatMap((contract) => named(contract, 'tool'));
  if (!tools.some(({ definition }) => belongsToApp(definition))) return 'error';
  return member === '_meta' ? 'none' : 'warning';
};

/** Reference servers offer a tool only to the clients that can serve it. */
const weighByCore: Weigh = ({ member }) => (member === undefined ? 'warning' : 'error');
