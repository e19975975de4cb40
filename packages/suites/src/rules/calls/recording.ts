import { basename } from 'node:path';
import { defineRule, plural } from '@mcpward/model';

export const recording = defineRule({
  id: 'calls/recording',
  severity: 'error',
  summary: 'Every recording under `calls` can be read, and holds calls to its server.',
  help: 'A recording that is missing, damaged or empty checks nothing. Make one with `mcpward guard --record FILE`. A line that was cut off costs only its own call.',
  needs: 'recordedCalls',
  check({ recordedCalls, pass, skip, cannotCheck }) {
    for (const { file, calls, cutOff, problem } of recordedCalls) {
      for (const line of cutOff) skip(`Line ${line} of ${basename(file)} is cut off.`);
      if (problem) cannotCheck(problem);
      else pass({ message: `Read ${plural(calls.length, 'call')}.`, location: { file } });
    }
  },
});
