import { viewsNamedIn } from './apps';
import { serverMembers, type Contract } from './contract';
import type { Identity, Inspection } from './identity';
import type { JsonObject } from './json';
import { declaresSkills } from './skills';

/** What a lockfile holds for one server. */
export interface Snapshot {
  contract: Contract;
  identity?: Identity;
  /** Only for a live server. */
  inspections?: readonly Inspection[];
  /** Only for a live server whose pin lacks `extensionListing`: what a client with no extension is shown. */
  plainContract?: Contract;
  outputShapes?: readonly OutputShape[];
  /** Tools whose description is held only as a hash. Their definitions have no `description`. */
  hashedDescriptions?: readonly HashedDescription[];
  /** What the contract's `${NAME}` placeholders stood for, by name. */
  maskedValues?: ReadonlyMap<string, MaskedValue>;
  /** Parts that were never recorded. They are reported as skipped, never as drift. */
  unrecorded?: readonly SnapshotPart[];
}

/** The structure of a tool's results, inferred from real calls, as a JSON Schema. */
export interface OutputShape {
  tool: string;
  schema: JsonObject;
}

/** A variable or a secret whose value a contract held. */
export interface MaskedValue {
  /** The contract has the value, and no placeholder, since it is also one of the server's own words. */
  inClear?: true;
  /** How often the server wrote the placeholder itself. */
  literal?: number;
  /** These two know a plain value again, such as a region. No secret, path or id has them. */
  length?: number;
  digest?: string;
}

export interface HashedDescription {
  tool: string;
  /** `sha256:` and the hex digest of the UTF-8 text, or of `""` if the tool has no description. */
  hash: string;
  /** Whether the text was hashed as sent, or in canonical form. */
  of: 'raw' | 'canonical';
}

export const snapshotParts = [
  ...serverMembers,
  'prompts',
  'resources',
  'resourceTemplates',
  /** With their files. */
  'skills',
  'views',
  /** What a server lists only to a client that declares the skills or the apps extension. */
  'extensionListing',
  'identity',
  /** The digits of a number that a double does not hold. */
  'exactNumbers',
  /** A tool's `title`. */
  'toolTitles',
  /** Every field of a tool but its name, title, description, schemas and annotations. */
  'toolMetadata',
] as const;

export type SnapshotPart = (typeof snapshotParts)[number];

/** What a contract says that its server has, though whoever saved it never asked for that. */
export function unreadParts(contract: Contract): SnapshotPart[] {
  const parts: SnapshotPart[] = [];
  if (!contract.skills && declaresSkills(contract)) parts.push('skills');
  if (!contract.views && viewsNamedIn(contract).length > 0) parts.push('views');
  return parts;
}
