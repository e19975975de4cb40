import { asObject, type Change, type DriftClass, type Result } from '@mcpward/model';
import { bumps, type Bump, type Release, type ReleaseChange } from '@mcpward/model/internal';

const bumpOfClass: Record<DriftClass, Bump> = {
  breaking_schema_change: 'major',
  breaking_output_shape_change: 'major',
  tool_removed: 'major',
  feature_removed: 'major',
  // Whoever let it run without asking has to decide again.
  annotation_changed: 'major',
  permission_widened: 'major',

  tool_added: 'minor',
  feature_added: 'minor',
  input_property_added: 'minor',
  nonbreaking_schema_change: 'minor',
  nonbreaking_output_shape_change: 'minor',
  annotation_relaxed: 'minor',
  idempotency_changed: 'minor',
  permission_narrowed: 'minor',
  code_access_added: 'minor',
  hook_changed: 'minor',

  description_changed: 'patch',
  metadata_changed: 'patch',
  resources_changed: 'patch',
  script_changed: 'patch',
  identity_changed: 'patch',
  provenance_changed: 'patch',
  dependency_changed: 'patch',

  // The new version is the release itself.
  implementation_changed: 'none',
};

/** The changes among some results, each with its step, and the largest of those. */
export function releaseOf(results: readonly Result[]): Release {
  const changes = results
    .flatMap((result) => changeOf(result) ?? [])
    .filter(({ bump }) => bump !== 'none')
    .sort((a, b) => bumps.indexOf(a.bump) - bumps.indexOf(b.bump));
  return { bump: changes[0]?.bump ?? 'none', changes };
}

function changeOf(result: Result): ReleaseChange | undefined {
  const { id, server, subject, message, pointer, actual, witness } = result;
  const driftClass = (Object.keys(bumpOfClass) as DriftClass[]).find(
    (one) => id === `drift/${one}`,
  );
  if (!driftClass) return undefined;
  const bump = bumpOf({ ...result, class: driftClass });
  const { description } = asObject(pointer === '' ? actual : undefined);
  const [summary] =
    typeof description === 'string' ? description.trim().split(/(?<=[.!?])\s|\n/, 1) : [];
  return { bump, server, class: driftClass, subject, message, summary, witness };
}

/** The least step of semantic versioning that a release with this change has to take. */
function bumpOf(change: Pick<Change, 'class' | 'pointer' | 'changesBehavior'>): Bump {
  if (change.pointer === '/serverInfo/version') return 'none';
  return change.changesBehavior ? 'minor' : bumpOfClass[change.class];
}
