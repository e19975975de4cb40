import { readFileSync } from 'node:fs';
import { asArray, asObject, McpwardError, messageOf } from '@mcpward/model';
import { bundleFromJSON } from '@sigstore/bundle';
import { TrustedRoot } from '@sigstore/protobuf-specs';
import seeds from '@sigstore/tuf/seeds.json';
import { toSignedEntity, toTrustMaterial, Verifier, type Signer } from '@sigstore/verify';

/** Fulcio's extensions: https://github.com/sigstore/fulcio/blob/main/docs/oid-info.md */
const sourceRepository = '1.3.6.1.4.1.57264.1.12';
const buildConfig = '1.3.6.1.4.1.57264.1.18';
const githubActions = 'https://token.actions.githubusercontent.com';

interface Builder {
  repository: string;
  workflow: string;
}

export interface Release {
  name: string;
  version: string;
  integrity: string;
}

/** Trusts Sigstore's public root as of this release, or the `trusted_root.json` in a file. */
export function verifierFor(rootFile?: string): Verifier {
  const shipped = seeds['https://tuf-repo-cdn.sigstore.dev'].targets['trusted_root.json'];
  try {
    const bytes = rootFile ? readFileSync(rootFile) : Buffer.from(shipped, 'base64');
    const root = TrustedRoot.fromJSON(JSON.parse(new TextDecoder().decode(bytes)));
    if (root.certificateAuthorities.length === 0) throw new Error('it names no authority');
    // A private Sigstore may keep no log of certificates.
    return new Verifier(toTrustMaterial(root), { ctlogThreshold: Math.min(root.ctlogs.length, 1) });
  } catch (cause) {
    throw new McpwardError(`${rootFile} is not a trusted root of Sigstore: ${messageOf(cause)}.`, {
      remedy: 'Correct MCPWARD_SIGSTORE_ROOT, or unset it.',
      cause,
    });
  }
}

/** Who built a release, by its SLSA attestation. It throws if the bundle does not prove that. */
export function builderOf(json: unknown, release: Release, verifier: Verifier): Builder {
  const bundle = bundleFromJSON(json);
  const signer = verifier.verify(toSignedEntity(bundle));
  const payload = bundle.content.$case === 'dsseEnvelope' && bundle.content.dsseEnvelope.payload;
  const statement = asObject(payload && JSON.parse(payload.toString()));
  if (!isProvenance(statement)) throw new Error('it is no statement of provenance');
  if (!asArray(statement.subject).some((subject) => isAbout(subject, release))) {
    throw new Error('it is about another archive');
  }
  return builderIn(signer);
}

function isProvenance({ predicateType }: Record<string, unknown>): boolean {
  return String(predicateType).startsWith('https://slsa.dev/provenance/');
}

function isAbout(subject: unknown, { name, version, integrity }: Release): boolean {
  const { name: purl, digest } = asObject(subject);
  const sha512 = /sha512-(\S+)/.exec(integrity)?.[1];
  return (
    sha512 !== undefined &&
    purl === `pkg:npm/${name.replace('@', '%40')}@${version}` &&
    asObject(digest).sha512 === Buffer.from(sha512, 'base64').toString('hex')
  );
}

/** From the certificate, which the CI system vouches for. The statement is the publisher's own word. */
function builderIn({ identity }: Signer): Builder {
  const extension = (id: string): string | undefined => {
    const value = identity?.oids?.find(({ oid }) => oid?.id.join('.') === id)?.value;
    // A DER string: its tag, its length in one or more bytes, and its text.
    return value?.subarray(2 + Math.max(0, (value[1] ?? 0) - 0x80)).toString();
  };
  // Certificates from before 2023 name only the workflow.
  const older =
    identity?.extensions?.issuer === githubActions ? identity.subjectAlternativeName : undefined;
  const config = extension(buildConfig) ?? older ?? '';
  const repository = extension(sourceRepository) ?? older?.split('/', 5).join('/');
  if (!repository || !config) throw new Error('its signer is no workflow of a repository');
  const workflow = config.startsWith(`${repository}/`)
    ? config.slice(repository.length).replace(/^\/+/, '')
    : config;
  // The ref is another tag at each release.
  return { repository, workflow: workflow.replace(/@(refs\/.*|[\da-f]{40})$/, '') };
}
