import type { Artifact } from '@mcpward/model';
import type { Provenance } from '@mcpward/model/internal';
import type { Difference } from './difference';
import { isSameRepository } from './repository';

/** A package that was attested must stay so, by the same builder. To gain an attestation is no drift. */
export function provenanceChanges(before: Artifact, after: Artifact): Difference[] {
  const [was, is] = [before.provenance, after.provenance];
  if (!was || (is?.workflow === was.workflow && isSameRepository(was.repository, is.repository)))
    return [];
  const now = is ? `was built by ${describeBuilder(is)}` : 'has no valid attestation';
  return [
    {
      class: 'provenance_changed',
      pointer: '/identity/artifact/provenance',
      message: `${after.name} ${after.version} ${now}, and ${was.version} was built by ${describeBuilder(was)}`,
    },
  ];
}

function describeBuilder({ repository, workflow }: Provenance): string {
  return `${workflow} of ${repository}`;
}
