import { isObject, stableJson, toPointer } from '@mcpward/model';
import { hasExactNumber } from '@mcpward/model/exact-json';
import { roundedJson } from '@mcpward/model/internal';
import { typeOf } from '../json';
import { readRecording, type ReadCall, type Recording } from './read';

/** What a comparison keeps of a call. There may be a million, so it is a few shared strings and one of its own. */
export interface Step {
  /** The call's place in its recording, from 1. */
  number: number;
  line: number;
  server: string | undefined;
  tool: string;
  /** As JSON text. */
  args: string;
  /** Equal for arguments that count as the same. */
  shape: string;
}

/** Reads two recordings. With `exact` a shape is the arguments' values, and else their names and types. */
export async function readSteps(
  files: readonly [string, string],
  exact: boolean,
): Promise<[Recording<Step>, Recording<Step>]> {
  const known = new Map<string, string>();
  const shared = (text: string): string => known.get(text) ?? (known.set(text, text), text);
  const maybeRounded: Step[] = [];
  const roundings = new Map<Step, string>();

  const read = (file: string): Promise<Recording<Step>> => {
    let number = 0;
    return readRecording(file, ({ line, server, tool, arguments: value, rounded }: ReadCall) => {
      const args = stableJson(value);
      const step: Step = {
        number: ++number,
        line,
        server: server && shared(server),
        tool: shared(tool),
        args,
        shape: exact ? args : shared(JSON.stringify([...typesOf(value)].sort())),
      };
      if (exact && rounded) maybeRounded.push(step);
      if (exact && hasExactNumber(value)) roundings.set(step, roundedJson(value));
      return step;
    });
  };
  const recordings = [await read(files[0]), await read(files[1])] as const;

  // A call that was recorded with rounded numbers stands for every call that rounds to it.
  const rounded = new Set(
    roundings.size > 0 ? maybeRounded.map(({ tool, args }) => tool + args) : [],
  );
  for (const [step, args] of roundings) if (rounded.has(step.tool + args)) step.shape = args;
  return [...recordings];
}

/** Each argument's place and type, such as `/edits/[]/oldText (string)`. */
export function typesOf(value: unknown, pointer = '', found = new Set<string>()): Set<string> {
  if (pointer !== '' || !isObject(value)) found.add(`${pointer} (${typeOf(value)})`);
  if (Array.isArray(value)) for (const item of value) typesOf(item, `${pointer}/[]`, found);
  if (isObject(value))
    for (const key of Object.keys(value)) typesOf(value[key], pointer + toPointer([key]), found);
  return found;
}
