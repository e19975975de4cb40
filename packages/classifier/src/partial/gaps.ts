import { asArray, listOf, type Snapshot } from '@mcpward/model';
import { hasExactNumber, idOfPackage, type SnapshotPart } from '@mcpward/model/internal';
import { both, otherThan, unionOf, type Pair } from '../difference';
import { differsOnlyByPlatform, unmatched } from './other-platform';

/** Something that could not be compared, in words for a report. */
export interface Skip {
  message: string;
  remedy?: string;
}

const partNames: Record<SnapshotPart, string> = {
  protocolVersion: 'the protocol version',
  serverInfo: 'server details',
  capabilities: 'capabilities',
  instructions: 'instructions',
  prompts: 'prompts',
  resources: 'resources',
  resourceTemplates: 'resource templates',
  skills: 'skills',
  views: 'app views',
  extensionListing: 'what is listed only to clients with extensions',
  identity: 'the identity',
  exactNumbers: 'the last digits of long numbers',
  toolTitles: 'tool titles',
  toolMetadata: 'tool metadata',
};

export const skippedValues: Skip = {
  message:
    'Pinned as `<volatile>`, so not compared: values that are not prose, such as those of an enum or a default.',
  remedy: 'Run `mcpward baseline` to pin them.',
};

/** The parts that are worth a word only if the other side has them. Most servers do not. */
const presence: Partial<Record<SnapshotPart, (other: Snapshot) => boolean>> = {
  exactNumbers: ({ contract }) => hasExactNumber(contract),
  skills: ({ contract }) => asArray(contract.skills).length > 0,
  views: ({ contract }) => asArray(contract.views).length > 0,
  extensionListing: ({ plainContract }) => plainContract !== undefined,
};

export function skippedParts(snapshots: Pair<Snapshot>): Skip[] {
  const parts = unionOf(
    both(snapshots, ({ unrecorded = [] }, version) =>
      unrecorded.filter((part) => presence[part]?.(snapshots[otherThan(version)]) ?? true),
    ),
  );
  const names = [...parts.map((part) => partNames[part]), ...skippedCode(snapshots)];
  if (names.length === 0) return [];
  return [{ message: `Never recorded, so not compared: ${listOf(names, names.length)}.` }];
}

function skippedCode(snapshots: Pair<Snapshot>): string[] {
  const { before, after } = both(snapshots, ({ identity }) => identity?.artifact);
  if (!before || !after?.packages) return [];
  if (!before.packages) return ['dependencies, and what the code reaches'];
  const trees = { before: before.packages, after: after.packages };
  if (!differsOnlyByPlatform(trees)) return [];
  return unmatched(trees).after.map((each) => `${idOfPackage(each)} for this platform`);
}

/** Whether parts of the server were never recorded, so that nobody has reviewed them. */
export function lacksParts({ unrecorded = [] }: Snapshot): boolean {
  return unrecorded.some((part) => part !== 'exactNumbers' && part !== 'extensionListing');
}

/** Whether descriptions are held only as hashes, so that they cannot be read. */
export function lacksDescriptions({ hashedDescriptions = [] }: Snapshot): boolean {
  return hashedDescriptions.length > 0;
}

export function lacksPartsOfTools(snapshot: Snapshot): boolean {
  const { unrecorded = [] } = snapshot;
  return lacksDescriptions(snapshot) || unrecorded.some((part) => part.startsWith('tool'));
}
