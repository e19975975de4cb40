import type { RuleInfo } from '@mcpward/model';

export const toolChoice: RuleInfo = {
  id: 'calls/tool-choice',
  severity: 'error',
  summary: 'Two recordings of one evaluation call the same tools, equally often.',
  help: 'A change to a server, model or prompt can change which tool the model picks, even when the contract stays compatible. If the new choice is right, keep the new recording as the golden one.',
};

export const order: RuleInfo = {
  id: 'calls/order',
  severity: 'error',
  summary: 'Two recordings of one evaluation make their calls in the same order.',
  help: 'The same call was made at another point. If the order does not matter, as with calls made in parallel, set this rule to `off` under `rules`.',
};

export const callArguments: RuleInfo = {
  id: 'calls/arguments',
  severity: 'error',
  summary: 'Two recordings of one evaluation pass arguments of the same names and types.',
  help: 'The model fills in a tool differently than before. Values are compared only with `--exact`.',
};

export const cutOff: RuleInfo = {
  id: 'calls/cut-off',
  severity: 'warning',
  summary: 'No line of a compared recording is cut off.',
  help: 'The recorder was stopped in the middle of a line, so one call is missing from the comparison. Record again, or delete the line.',
};

/** The ids that `compareRecordings` gives. */
export const comparisonRules: readonly RuleInfo[] = [toolChoice, order, callArguments, cutOff];
