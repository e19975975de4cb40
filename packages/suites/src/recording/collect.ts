import { McpwardError, type RecordedCalls } from '@mcpward/model';
import { readRecording } from './read';

/** The fact `recordedCalls`: the calls to one server, by its name in the config, in each file. */
export function collectRecordedCalls(
  server: string,
  files: readonly string[],
): Promise<RecordedCalls[]> {
  return Promise.all(
    files.map((file) =>
      callsTo(server, file).catch((error: unknown) => {
        if (!(error instanceof McpwardError)) throw error;
        const { message, remedy, location } = error;
        return { file, calls: [], cutOff: [], problem: { message, remedy, location } };
      }),
    ),
  );
}

/** A recording of one server counts whatever it was named; one of several is filtered by name. */
async function callsTo(server: string, file: string): Promise<RecordedCalls> {
  const { calls, cutOff } = await readRecording(file, ({ line, ...call }) => ({
    ...call,
    location: { file, line },
  }));
  const isShared = new Set(calls.flatMap((call) => call.server ?? [])).size > 1;
  const own = calls.filter((call) => !isShared || (call.server ?? server) === server);
  if (own.length === 0) {
    throw new McpwardError('The recording holds no calls to this server.', {
      remedy: 'Record some with `mcpward guard --record FILE`.',
      location: { file },
    });
  }
  return { file, calls: own, cutOff };
}
