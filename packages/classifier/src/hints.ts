import { defaultHints, effectiveHint, type DriftClass, type Hint } from '@mcpward/model';
import { both, type Pair } from './difference';
import { fields, malformed, prose, type Field } from './fields';

type Outcome = [DriftClass, string];

/** What it means when a hint becomes true, and when it becomes false. */
const outcomes: Record<Hint, { true: Outcome; false: Outcome }> = {
  readOnlyHint: {
    true: ['annotation_relaxed', 'now claims to be read-only'],
    false: ['annotation_changed', 'no longer read-only'],
  },
  destructiveHint: {
    true: ['annotation_changed', 'now destructive'],
    false: ['annotation_relaxed', 'now claims not to be destructive'],
  },
  openWorldHint: {
    true: ['annotation_changed', 'now reaches the open world'],
    false: ['annotation_relaxed', 'now claims not to reach the open world'],
  },
  idempotentHint: {
    true: ['idempotency_changed', 'now claims to be safe to repeat'],
    false: ['idempotency_changed', 'no longer safe to repeat'],
  },
};

/** A tool's `annotations`, judged by the values that a client acts on. */
export const annotations: Field = (values, at) =>
  fields({
    title: prose,
    readOnlyHint: hintField('readOnlyHint', values),
    destructiveHint: hintField('destructiveHint', values),
    openWorldHint: hintField('openWorldHint', values),
    idempotentHint: hintField('idempotentHint', values),
  })(values, at);

function hintField(hint: Hint, annotations: Pair<unknown>): Field {
  const effective = (name: Hint): Pair<boolean> =>
    both(annotations, (value) => effectiveHint({ annotations: value }, name));

  return (stated, at) => {
    const { before, after } = effective(hint);
    const differences = malformed(stated, at, (value) => typeof value === 'boolean');
    if (before === after) return differences;

    const edit =
      stated.after === undefined
        ? `${hint} dropped, so ${String(defaultHints[hint])} by default`
        : `${hint} changed from ${String(before)} to ${String(after)}`;
    const [driftClass, meaning] = outcomes[hint][after ? 'true' : 'false'];
    const aside = whyImmaterial(hint, stated, after, effective('readOnlyHint'));
    const judged = aside
      ? { class: 'metadata_changed' as const, message: `${edit} (${aside})` }
      : { class: driftClass, message: `${meaning}: ${edit}` };
    return [{ ...judged, pointer: at.pointer, before, after }, ...differences];
  };
}

/** A read-only tool destroys nothing and is safe to repeat, so these two hints may add nothing to that. */
function whyImmaterial(
  hint: Hint,
  stated: Pair<unknown>,
  after: boolean,
  readOnly: Pair<boolean>,
): string | undefined {
  if (hint !== 'destructiveHint' && hint !== 'idempotentHint') return undefined;
  // A tool that calls itself destructive is believed, and is not called unless it is listed.
  if (hint === 'destructiveHint' && (stated.before === true || stated.after === true))
    return undefined;
  if (readOnly.after) return 'moot for a read-only tool';
  const isSafer = after !== defaultHints[hint];
  return readOnly.before && isSafer ? 'as it was while the tool was read-only' : undefined;
}
