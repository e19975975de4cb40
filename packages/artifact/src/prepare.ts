import { McpwardError, type Artifact, type Identity, type Launch } from '@mcpward/model';
import type { Inspection } from '@mcpward/model/internal';
import type { CommandLine } from './command';
import type { Environment } from './environment';
import { normalizeEndpoint } from './endpoint';
import { referenceOf } from './launchers';
import { hashPinnedFiles } from './pinned-files';
import { checkProvenance, type AttestationSource } from './provenance/provenance';
import type { Obtained, ObtainRequest } from './reference';

export interface CodeRequest extends ObtainRequest {
  target: CommandLine | { url: string };
  /** The URL and arguments before variables were expanded, so that their values are not pinned. */
  urlAsWritten?: string;
  argsAsWritten?: readonly string[];
  /** The environment that the server will have. It also says where the user's cache is. */
  env: Environment;
  pin?: readonly string[];
  /** The folder of the config. */
  root: string;
  /** Run the install scripts and the server under bubblewrap, or reject if that cannot be done. */
  sandbox?: boolean;
  /** From a `server.json`. It rejects unless the npm package claims this name. */
  mcpName?: string;
  /** With it, the registry is asked who built a release that is not the pinned one. */
  attestations?: AttestationSource;
}

/** The code behind a server. It has been fetched and read, and none of it has run. */
export interface Code extends Pick<Obtained, 'formerTree'> {
  identity: Identity;
  launch: Launch;
  /** What was read in the packages that differ from `pinned`. */
  inspections?: Inspection[];
  /**
   * Runs any install scripts, and gives the command that starts the bytes that were read, with the
   * variables that it needs besides. For a URL it gives nothing.
   */
  ready: () => Promise<ReadyCommand | undefined>;
}

type ReadyCommand = CommandLine & { env?: Record<string, string> };

/** Packages that only relay stdio to a remote server, whose URL is among their arguments. */
const bridges = new Set(['mcp-remote', 'mcp-proxy', 'supergateway']);

export async function prepareCode(request: CodeRequest): Promise<Code> {
  const { target, env, pin = [], root } = request;
  const files = pin.length > 0 ? await hashPinnedFiles(pin, root) : undefined;
  const reference = 'url' in target ? undefined : await referenceOf(target, env, root);
  const confine =
    request.sandbox && 'command' in target
      ? await (await import('./sandbox/sandbox')).openSandbox(request)
      : undefined;
  const obtained = await reference?.obtain?.(request);
  if (request.mcpName !== undefined) requireClaim(request.mcpName, obtained);
  const { inspections, formerTree, restored, ready } = obtained ?? {};
  const { artifact, attestation } = obtained ? await checkProvenance(obtained, request) : {};
  const url =
    'url' in target ? (request.urlAsWritten ?? target.url) : bridgedUrl(artifact, request);
  const floating = reference?.floating;
  return {
    identity: {
      ...(url !== undefined && { endpoint: normalizeEndpoint(url) }),
      ...(artifact && { artifact }),
      ...(files && { files }),
    },
    launch: {
      floating: floating && {
        written: floating.written,
        pinned: floating.pinnedForm(artifact ?? {}),
      },
      restored,
      attestation,
    },
    inspections,
    formerTree,
    async ready() {
      if ('url' in target) return undefined;
      const { line: given = target, env: added, folders = [] } = (await ready?.(confine)) ?? {};
      const line = { command: given.command, args: given.args, cwd: target.cwd };
      return { ...((await confine?.(line, { read: folders, write: [] })) ?? line), env: added };
    },
  };
}

/** Anyone can write a `server.json` that names a package, but only its owner can publish the claim. */
function requireClaim(mcpName: string, obtained: Obtained | undefined): void {
  if (obtained?.mcpName === mcpName) return;
  const claim =
    obtained?.mcpName === undefined ? 'no "mcpName"' : `the "mcpName" ${obtained.mcpName}`;
  throw new McpwardError(
    `The server.json of ${mcpName} names ${obtained?.artifact.name ?? 'a package'}, which has ${claim}.`,
    { remedy: 'Nothing was started. Ask its publisher, or give the command yourself.' },
  );
}

function bridgedUrl(
  artifact: Artifact | undefined,
  { target, argsAsWritten }: CodeRequest,
): string | undefined {
  if (!artifact || !bridges.has(artifact.name) || 'url' in target) return undefined;
  const index = target.args?.findIndex((arg) => /^https?:\/\//i.test(arg)) ?? -1;
  return (argsAsWritten ?? target.args)?.[index];
}
