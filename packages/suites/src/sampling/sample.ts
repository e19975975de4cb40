import { messageOf, type Connection, type JsonObject } from '@mcpward/model';
import { callTool, describeAnswer } from '../call';

export interface Sample {
  result: JsonObject;
  durationMs: number;
}

export interface SamplingFailure {
  reason: string;
  /** The very first call was answered with an error, which suggests unfit arguments. */
  refused: boolean;
}

/** Makes one call repeatedly, and stops at the first that does not succeed. */
export async function sample(
  connection: Connection,
  { tool, args }: { tool: string; args: JsonObject },
  count: number,
  onSample: (sample: Sample) => void,
): Promise<SamplingFailure | undefined> {
  for (let index = 0; index < count; index++) {
    const call = `call ${index + 1} of ${count}`;
    try {
      const answer = await callTool(connection, tool, args);
      if (answer.layer !== 'result') {
        return { reason: `${call} got ${describeAnswer(answer)}`, refused: index === 0 };
      }
      onSample(answer);
    } catch (error) {
      return { reason: `${call} got no reply (${messageOf(error)})`, refused: false };
    }
  }
  return undefined;
}
