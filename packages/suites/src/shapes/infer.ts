import { asArray, asObject, type Connection, type Contract, type JsonObject } from '@mcpward/model';
import { isContainer } from '@mcpward/model/exact-json';
import type { OutputShape } from '@mcpward/model/internal';
import { embeddedJson } from '../embedded-json';
import { mapStrings } from '../json';
import { chooseCalls, type CallChoice, type ToolReason } from '../sampling/choose-calls';
import { sample } from '../sampling/sample';
import { shapeOf } from './shape';

export interface ShapeRequest {
  connection: Connection;
  contract: Contract;
  options: Omit<CallChoice, 'call_all'> & { shape_samples?: number };
  whyNotCallable: (tool: string) => string | undefined;
  pinned?: readonly OutputShape[];
}

export interface InferredShapes {
  /** To compare with the pinned shapes: they differ only where a sample contradicts the pin or always has more. */
  shapes: OutputShape[];
  /** To pin: `shapes`, with what these samples showed by luck, such as the items of a list that was empty. */
  refined: OutputShape[];
  skipped: ToolReason[];
  /** Tools that are listed or pinned, and gave no usable result. */
  failed: ToolReason[];
}

export async function inferOutputShapes(request: ShapeRequest): Promise<InferredShapes> {
  const { connection, contract, options, whyNotCallable } = request;
  const pins = new Map(request.pinned?.map(({ tool, schema }) => [tool, schema]));
  const { calls, skipped, failed } = chooseCalls(
    contract,
    options,
    whyNotCallable,
    'checks.drift.output.tools',
  );
  const views = new Map<string, JsonObject[]>();
  const inputs = new Set<string>();

  for (const call of calls) {
    const { tool, args, listed } = call;
    mapStrings(args, (text) => inputs.add(text));
    const seen = views.get(tool) ?? [];
    const failure = await sample(connection, call, options.shape_samples ?? 3, ({ result }) => {
      seen.push(viewOf(result, pins.get(tool)));
      views.set(tool, seen);
    });
    if (!failure) continue;
    if (listed || pins.has(tool) || !failure.refused) failed.push({ tool, reason: failure.reason });
    else skipped.push({ tool, reason: `with generated arguments, ${failure.reason}` });
  }
  for (const { tool } of failed) views.delete(tool);

  const shapesOf = (learn: boolean): OutputShape[] =>
    [...views].map(([tool, values]) => ({
      tool,
      schema: shapeOf(values, pins.get(tool), { inputs, learn }),
    }));
  return { shapes: shapesOf(false), refined: shapesOf(true), skipped, failed };
}

/**
 * What a reader takes from a result. Text that repeats `structuredContent` is left out, so that one
 * edit is one change, unless that text is what was pinned.
 */
function viewOf(result: JsonObject, pinned: JsonObject | undefined): JsonObject {
  const { structuredContent } = result;
  const readsText = structuredContent === undefined || 'json' in asObject(pinned?.properties);
  const json = readsText ? embeddedJson(result)?.value : undefined;
  return {
    content: asArray(result.content).map((block) => {
      const { _meta, annotations, ...fields } = asObject(block);
      return fields;
    }),
    ...(structuredContent !== undefined && { structuredContent }),
    ...(isContainer(json) && { json }),
  };
}
