import { asArray, asObject, McpwardError, messageOf, type Artifact } from '@mcpward/model';
import type { Attestation, Provenance } from '@mcpward/model/internal';
import type { Obtained } from '../reference';
import type { Release } from './verify';

export interface AttestationSource {
  /** Gives nothing if the registry does not serve the address. It rejects if there is no answer. */
  getJson: (url: URL) => Promise<unknown>;
  /** A `trusted_root.json`, in place of Sigstore's public one. */
  trustedRoot?: string;
}

type Registry = AttestationSource & Required<Pick<Obtained, 'npm'>>;

/**
 * Adds to an artifact who built it. Where the registry cannot say, the pinned builder stays, so that
 * a mirror neither causes a downgrade nor makes the pin forget.
 */
export async function checkProvenance(
  { artifact, npm }: Obtained,
  { pinned, attestations }: { pinned?: Artifact; attestations?: AttestationSource },
): Promise<{ artifact: Artifact; attestation?: Attestation }> {
  const release = releaseOf(artifact);
  const before =
    pinned?.kind === artifact.kind && pinned.name === artifact.name ? pinned : undefined;
  const builtBy = (provenance?: Provenance): Artifact =>
    provenance ? { ...artifact, provenance } : artifact;
  const kept = builtBy(before?.provenance);
  // The same bytes have the same builder, so an unchanged check asks nobody.
  if (
    !release ||
    !npm ||
    !attestations ||
    (before && releaseOf(before)?.integrity === release.integrity)
  ) {
    return { artifact: kept };
  }

  const bundle = await bundleOf(release, { ...attestations, npm }, kept.provenance !== undefined);
  if (typeof bundle === 'string') {
    return {
      artifact: bundle === 'not offered' ? kept : artifact,
      attestation: { state: 'unknown' },
    };
  }
  const { builderOf, verifierFor } = await import('./verify');
  const verifier = verifierFor(attestations.trustedRoot);
  try {
    const provenance = { ...builderOf(bundle, release, verifier), version: release.version };
    return { artifact: builtBy(provenance), attestation: { state: 'verified' } };
  } catch (error) {
    return { artifact, attestation: { state: 'invalid', reason: messageOf(error) } };
  }
}

function releaseOf({ name, version, packages = [] }: Artifact): Release | undefined {
  const own = packages.find((each) => each.name === name && each.version === version);
  return own?.integrity && !own.archive
    ? { name, version: own.version, integrity: own.integrity }
    : undefined;
}

async function bundleOf(
  { name, version }: Release,
  { npm, getJson }: Registry,
  wasAttested: boolean,
): Promise<object | 'not offered' | 'not attested'> {
  const isAttested = async (range: string): Promise<boolean> =>
    (
      await npm(['view', `${name}@${range}`, 'dist.attestations.url', '--prefer-offline'])
    ).trim() !== '';
  try {
    if (!(await isAttested(version))) {
      // A registry that attests another version could have attested this one.
      return wasAttested && (await isAttested('>=0.0.0-0')) ? 'not attested' : 'not offered';
    }
    // Not the address in the package's record, which may be another host's.
    const path = `-/npm/v1/attestations/${name.replace('/', '%2f')}@${version}`;
    const answer = await getJson(new URL(path, await registryOf(name, npm)));
    if (answer === undefined) return 'not offered';
    const found = asArray(asObject(answer).attestations)
      .map(asObject)
      .find(({ predicateType }) =>
        String(predicateType).startsWith('https://slsa.dev/provenance/'),
      );
    return found ? asObject(found.bundle) : 'not attested';
  } catch (cause) {
    if (!wasAttested) return 'not offered';
    throw new McpwardError(
      `The provenance of ${name} ${version} could not be checked: ${messageOf(cause)}`,
      {
        remedy: 'Its pinned version was attested, so nothing was started. Try again.',
        cause,
      },
    );
  }
}

async function registryOf(name: string, npm: Registry['npm']): Promise<string> {
  const scope = /^@[^/]+/.exec(name)?.[0];
  const setting = async (key: string): Promise<string> =>
    (await npm(['config', 'get', key])).trim();
  const own = scope ? await setting(`${scope}:registry`) : '';
  return (URL.canParse(own) ? own : await setting('registry')).replace(/\/?$/, '/');
}
