import {
  appsExtension,
  asObject,
  belongsToApp,
  entriesOf,
  type Contract,
  type PinnedList,
  type Snapshot,
} from '@mcpward/model';
import type { ClientKind } from './client-pins';

/**
 * The part of a pin that is meant for a guard's client. One that hosts no apps gets the fallback tools,
 * and does not miss an app's tools and views.
 */
export function offeredPin(pin: Snapshot, live: Contract, client?: ClientKind): Snapshot {
  const { fallbackTools = [], ...contract } = pin.contract;
  const hostsApps = !client || appsExtension in asObject(client.capabilities?.extensions);
  if (hostsApps || (fallbackTools.length === 0 && !contract.tools?.some(belongsToApp)))
    return { ...pin, contract };

  const namesOf = (side: Contract, kind: PinnedList['kind']): Set<unknown> =>
    new Set(entriesOf(side, kind).map(({ subject }) => subject.name));
  const replaced = namesOf(pin.contract, 'fallbackTool');
  const [tools, views] = [namesOf(live, 'tool'), namesOf(live, 'view')];
  const kept = (contract.tools ?? []).filter((tool) => {
    const { name } = asObject(tool);
    return !replaced.has(name) && (tools.has(name) || !belongsToApp(tool));
  });
  return {
    ...pin,
    contract: {
      ...contract,
      tools: [...kept, ...fallbackTools],
      views: contract.views?.filter(({ uri }) => views.has(uri)),
    },
    hashedDescriptions: pin.hashedDescriptions?.filter(({ tool }) => !replaced.has(tool)),
  };
}
