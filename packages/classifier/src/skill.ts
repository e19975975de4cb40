import { asObject, manifestOf } from '@mcpward/model';
import { both, evidence, memberOf, unchanged, type Difference } from './difference';
import { fields, metadata, unknownField, type Field } from './fields';
import { quote, whatHappened } from './phrases';

// That a served skill differs, and no more. The gate has `extensions` say what that means, as for a local one.

function classOf(uri: unknown): Difference['class'] {
  return /\.md$/i.test(String(uri)) ? 'description_changed' : 'script_changed';
}

export const skillFile: Field = (files, at) => {
  const bytes = ['text', 'digest'].map((key) => memberOf(files, key));
  const changed = bytes.find((values) => !unchanged(values));
  if (!changed) return metadata(files, at);
  const { after: uri } = memberOf(files, 'uri');
  return [{ class: classOf(uri), pointer: '', message: 'content changed', ...evidence(changed) }];
};

/** A file that was read is compared by itself. A digest is left only where it is all that we have, or is wrong. */
const manifest: Field = (lists, at) => {
  if (![lists.before, lists.after].every(Array.isArray)) {
    const message = `its list of files ${lists.after === 'dynamic' ? 'is now dynamic' : whatHappened(lists)}`;
    return [{ class: 'description_changed', pointer: at.pointer, message }];
  }
  const items = both(lists, (resources) => manifestOf({ resources }));
  const pinned = new Map(items.before.map((item) => [item.uri, item]));
  return items.after.flatMap(({ uri, digest, size, ...rest }, index): Difference[] => {
    const pointer = `${at.pointer}/${index}`;
    const { uri: known, digest: before, size: _, ...others } = asObject(pinned.get(uri));
    const unknown = { before: others, after: rest };
    const message = `lists ${known === undefined ? 'the new file' : 'another digest for'} ${quote(uri)}`;
    return [
      ...(digest === undefined || digest === before
        ? []
        : [{ class: classOf(uri), pointer, message }]),
      ...(unchanged(unknown) ? [] : unknownField(unknown, { pointer, name: at.name })),
    ];
  });
};

const frontmatter: Field = (values, { pointer }) => [
  { class: 'description_changed', pointer, message: 'front matter changed', ...evidence(values) },
];

/** An entry of `skills/list`. */
export const skill = fields({ frontmatter, resources: manifest, _meta: metadata });
