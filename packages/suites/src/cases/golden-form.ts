import { asObject, metaKeys, type JsonObject } from '@mcpward/model';
import { cloneJson, isContainer, roundNumbers } from '@mcpward/model/exact-json';
import { embeddedJson } from '../embedded-json';
import { mapStrings, sortedJson, type Redact } from '../json';
import { isEmbeddedPath, matchesIn, valueAt } from './paths';
import type { Expectations } from './suite';

const masked = '<masked>';
/** It holds an id that is new on every call. */
const relatedTask = 'io.modelcontextprotocol/related-task';

/** A reply as it is stored and compared: no secret, nothing masked, nothing that only the revision adds. */
export function goldenForm(reply: JsonObject, expect: Expectations, redact?: Redact): JsonObject {
  const patterns = (expect.mask_text ?? []).map((pattern) => new RegExp(pattern, 'g'));
  const plain = withoutEnvelope(reply);
  const form = asObject(cloneJson(redact ? redact(plain) : plain));
  maskPaths(form, expect.mask ?? []);
  // The stored side goes through here again, so what is masked already must stay as it is.
  const maskText = (text: string): string =>
    patterns.reduce(
      (rest, pattern) =>
        rest
          .split(masked)
          .map((part) => part.replace(pattern, (found) => found && masked))
          .join(masked),
      text,
    );
  return asObject(mapStrings(form, maskText));
}

/** What a release that rounded numbers would have stored for a golden form. */
export function roundedForm(form: JsonObject, { mask = [] }: Expectations): JsonObject {
  const rounded = roundNumbers(form);
  const embedded = mask.some(isEmbeddedPath) ? embeddedJson(rounded) : undefined;
  if (embedded) embedded.block.text = sortedJson(roundNumbers(embedded.value), 2);
  return rounded;
}

function withoutEnvelope(reply: JsonObject): JsonObject {
  const { resultType, ttlMs, cacheScope, isError, _meta, ...rest } = reply;
  const { [metaKeys.serverInfo]: serverInfo, [relatedTask]: task, ...meta } = asObject(_meta);
  return {
    ...rest,
    ...(isError === true && { isError }),
    ...(Object.keys(meta).length > 0 && { _meta: meta }),
  };
}

function maskPaths(reply: JsonObject, paths: readonly string[]): void {
  const embedded = paths.some(isEmbeddedPath) ? embeddedJson(reply) : undefined;
  if (embedded) {
    for (const path of paths.filter(isEmbeddedPath)) maskIn(embedded.value, path);
    embedded.block.text = sortedJson(embedded.value, 2);
  }
  for (const path of paths) if (!isEmbeddedPath(path)) maskIn(reply, path);
}

function maskIn(root: unknown, path: string): void {
  for (const { location } of matchesIn(root, path)) {
    const key = location.at(-1);
    const parent = valueAt(root, location.slice(0, -1));
    if (key !== undefined && isContainer(parent)) Reflect.set(parent, key, masked);
  }
}
