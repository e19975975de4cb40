import { canonicalSchema } from '@mcpward/canonicalize/internal';
import { asObject, stableJson } from '@mcpward/model';
import { dialectNamed } from '@mcpward/schema';
import { isSchema } from '@mcpward/schema/internal';
import { both, evidence, unchanged, type Difference, type Pair } from '../difference';
import { shorten } from '../phrases';
import type { Aligned } from './align';
import { breaking, judge, rewritten, whole } from './judge';
import { withoutText } from './keywords';
import { locate, type Located } from './locate';
import { narrowToEdits } from './narrow-to-edits';
import { Outline } from './outline';
import { nodesOf, propertiesOf } from './place';
import { none, Prover, type Answer } from './prover';
import { withoutStated, type Role } from './roles';
import { textChanges } from './text-changes';
import { unenforcedText } from './unenforced-text';

/** The changes between two versions of a schema: to its values, then to its text. */
export function diffSchemas(versions: Pair<unknown>, role: Role): Difference[] {
  const { schemas, written } = narrowToEdits(versions);
  return differencesIn(schemas, versions.before, withoutStated(role, schemas)).map((difference) => {
    const values = both(
      { before: difference.before, after: difference.after },
      (value) => written.get(value) ?? value,
    );
    return { ...difference, ...evidence(values) };
  });
}

function differencesIn(schemas: Pair<unknown>, pinned: unknown, role: Role): Difference[] {
  const canonical = both(schemas, canonicalSchema);
  if (unchanged(canonical)) return [];
  const outlines = both(schemas, (schema) => new Outline({ schema, pointer: role.pointer }));
  const located = locate(outlines, role);
  // A reference can lead into an unknown keyword, so an edit counts even there.
  const isOnlyText = located.edits.length === 0 && unchanged(both(canonical, withoutText));
  const differences = [
    ...(isOnlyText ? [] : valueChanges(located, schemas, role)),
    ...textChanges(located.aligned, outlines, role),
    ...dialectChange(schemas, role),
  ];
  const all = differences.concat(
    unenforcedText(differences, located.aligned, { outlines, pinned, role }),
  );
  return all.length > 0 ? all : [rewritten(role)];
}

function valueChanges(
  { aligned, edits, doubt: tooWide }: Located,
  schemas: Pair<unknown>,
  role: Role,
): Difference[] {
  const context = { schemas, prover: new Prover(schemas, role, aligned), role };
  const doubt = tooWide ?? (isEmptied(aligned) ? undefined : noSchema(schemas));
  if (!doubt && !isEmptied(aligned)) return judge(edits, context);
  const answer = context.prover.anyBreak();
  const change = whole(doubt ? 'changed' : `no longer declares any ${role.noun}`, context);
  return [breaking(change, answer.verdict === 'found' ? answer : (doubt ?? none), role)];
}

function noSchema(schemas: Pair<unknown>): Answer | undefined {
  const version = (['after', 'before'] as const).find(
    (one) => schemas[one] !== undefined && !isSchema(schemas[one]),
  );
  if (!version) return undefined;
  const value = shorten(stableJson(schemas[version]));
  return {
    verdict: 'undecided',
    reason: `it ${version === 'after' ? 'is' : 'was'} ${value}, which is no schema`,
  };
}

/** A generator that fails leaves a schema that accepts anything. That is one event, not many. */
function isEmptied([root]: readonly Aligned[]): boolean {
  if (!root) return false;
  const { before, after } = both(root.places, (place) => propertiesOf(nodesOf(place)).size);
  const isDangling = nodesOf(root.places.after).some(({ keywords }) => '$ref' in keywords);
  const isBare = asObject(root.sites.after?.schema).type === undefined;
  return after === 0 && !isDangling && before > (isBare ? 0 : 1);
}

function dialectChange(schemas: Pair<unknown>, { pointer, title }: Role): Difference[] {
  const { before, after } = both(schemas, (schema) => {
    const { $schema } = asObject(schema);
    return $schema === undefined
      ? 'unstated'
      : (dialectNamed($schema) ?? shorten(stableJson($schema)));
  });
  if (before === after) return [];
  const message = `${title} dialect changed from ${before} to ${after}`;
  return [{ class: 'metadata_changed', pointer: `${pointer}/$schema`, message }];
}
