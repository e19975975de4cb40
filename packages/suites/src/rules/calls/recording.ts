import { basename } from 'node:path';
import { defineRule, McpwardError, plural } from '@mcpward/model';
import { filesOf, recordedCallsTo } from './recorded-calls';

export const recording = defineRule({
  id: 'calls/recording',
  severity: 'error',
  summary: 'Every recording under `calls` can be read, and holds calls to its server.',
  help: 'A recording that is missing, damaged or empty checks nothing. Make one with `mcpward guard --record FILE`. A line that was cut off costs only its own call.',
  async check({ options, server, pass, skip, cannotCheck }) {
    const files = filesOf(options);
    if (files.length === 0) skip('No recordings are listed under `calls`.');
    for (const file of files) {
      try {
        const { calls, cutOff } = await recordedCallsTo(server, file);
        for (const line of cutOff) skip(`Line ${line} of ${basename(file)} is cut off.`);
        pass({ message: `Read ${plural(calls.length, 'call')}.`, location: { file } });
      } catch (error) {
        if (!(error instanceof McpwardError)) throw error;
        const { message, remedy, location } = error;
        cannotCheck({ message, remedy, location });
      }
    }
  },
});
