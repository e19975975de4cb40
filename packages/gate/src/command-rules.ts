import type { RuleInfo } from '@mcpward/model';

// The ids under which the commands themselves report. They have help, but no `check` of their own.

export const unstableRule: RuleInfo = {
  id: 'drift/unstable',
  severity: 'warning',
  summary: 'Two starts of a server give the same contract.',
  help: '`baseline` starts each server twice. If the two contracts differ in a way that would fail `diff`, no pin could ever hold, so the server is not pinned. Mask text that varies with `volatile`, or wait for late tools with `timeouts.settle_ms`. A difference that would not fail is a warning, as is a tool that arrives just after the listing.',
};

export const shapeRule: RuleInfo = {
  id: 'drift/output-sample',
  severity: 'error',
  summary: 'The shape of each result can be inferred from real calls.',
  help: 'With `checks.drift.output`, tools are called and the structure of their results is pinned. A tool that may not be called, or that has no pinned shape yet, is skipped. A listed tool whose calls fail cannot be checked: give it working `args` under `checks.drift.output.tools`.',
};

export const reviewRule: RuleInfo = {
  id: 'drift/review',
  severity: 'error',
  summary: 'A review id accepts only the changes that it was given for.',
  help: 'The id given to `baseline --accept` covers the pinned entries and the changes that `diff` showed. Each server has its own, and one more stands for all that were shown. If the server or its entry has changed since, the id accepts nothing: read the new diff, and use the id that it gives.',
};

/** The compliance plugin has the full rule; this is its id for when there is no connection to check. */
export const handshakeRule: RuleInfo = {
  id: 'compliance/handshake',
  severity: 'error',
  summary: 'The server starts, and completes the handshake.',
  help: 'Nothing can be checked until the server answers. The report gives the cause, with the end of its stderr or the HTTP status.',
};

export const inputRule: RuleInfo = {
  id: 'config/input',
  severity: 'error',
  summary: 'The command line, the config and the files that they name can be used.',
  help: 'A flag, a config key, a variable, a plugin or a file is missing or wrong, so the check could not run. The result gives the file, the line and the remedy.',
};

export const importRule: RuleInfo = {
  id: 'config/import',
  severity: 'error',
  summary: 'Each entry of an imported client config can be read.',
  help: 'Entries are read one by one. One that is disabled, or whose URL is empty, is skipped. One that cannot be read is named and makes the run exit 2, and the others are still checked. Correct it in the client config.',
};

export const unguardedRule: RuleInfo = {
  id: 'config/unguarded-server',
  severity: 'warning',
  summary: "Each server in the project's client configs is behind the guard.",
  help: 'Off by default, but for a server with `allow` or `deny`, which only a guard can enforce. Set it to `error` under `rules`, and `diff` and `run` fail for an entry that starts no guard, or one with `--observe`. It reads every client config of the project, imported or not. `mcpward wrap` corrects the entries.',
};

export const commandRules: readonly RuleInfo[] = [
  handshakeRule,
  unstableRule,
  shapeRule,
  reviewRule,
  inputRule,
  importRule,
  unguardedRule,
];
