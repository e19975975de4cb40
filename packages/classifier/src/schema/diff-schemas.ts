import { canonicalSchema } from '@mcpward/canonicalize/internal';
import { asObject, stableJson } from '@mcpward/model';
import { dialectNamed } from '@mcpward/schema';
import { both, unchanged, type Difference, type Pair } from '../difference';
import { shorten } from '../phrases';
import type { Aligned } from './align';
import { breaking, judge, rewritten, whole } from './judge';
import { withoutText } from './keywords';
import { locate, type Located } from './locate';
import { Outline } from './outline';
import { nodesOf, propertiesOf } from './place';
import { none, Prover } from './prover';
import type { Role } from './roles';
import { textChanges } from './text-changes';
import { unenforcedText } from './unenforced-text';

/** The changes between two versions of a schema: to its values, then to its text. */
export function diffSchemas(schemas: Pair<unknown>, role: Role): Difference[] {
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
  const all = differences.concat(unenforcedText(differences, located.aligned, outlines, role));
  return all.length > 0 ? all : [rewritten(role)];
}

function valueChanges(
  { aligned, edits, doubt }: Located,
  schemas: Pair<unknown>,
  role: Role,
): Difference[] {
  const context = { schemas, prover: new Prover(schemas, role, aligned), role };
  if (!doubt && !isEmptied(aligned)) return judge(edits, context);
  const answer = context.prover.anyBreak();
  const change = whole(doubt ? 'changed' : `no longer declares any ${role.noun}`, context);
  return [breaking(change, answer.verdict === 'found' ? answer : (doubt ?? none), role)];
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
