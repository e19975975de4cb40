import { asObject } from '@mcpward/model';
import { runsOf, type Run } from '../../read/runs';
import { extensionRule, type Fault } from '../define';
import { missing } from './fields';

/** Claude Code's. The other clients' events are not checked. */
const EVENTS = (
  'SessionStart SessionEnd Setup UserPromptSubmit UserPromptExpansion PreToolUse PostToolUse ' +
  'PostToolUseFailure PostToolBatch PermissionRequest PermissionDenied Notification MessageDisplay ' +
  'SubagentStart SubagentStop TaskCreated TaskCompleted Stop StopFailure TeammateIdle ' +
  'InstructionsLoaded ConfigChange CwdChanged DirectoryAdded FileChanged WorktreeCreate ' +
  'WorktreeRemove PreCompact PostCompact Elicitation ElicitationResult PreModelSwitch PostModelSwitch'
).split(' ');

const NEEDS = new Map([
  ['command', []],
  ['http', ['url']],
  ['mcp_tool', ['server', 'tool']],
  ['prompt', ['prompt']],
  ['agent', ['prompt']],
]);

export const hookDefinition = extensionRule({
  id: 'extension/hook-definition',
  severity: 'error',
  summary: 'Every hook is on an event that exists, and says what to run.',
  help: 'A client passes over a hook that it does not understand, so a guard that is written wrongly guards nothing.',
  check({ files, fault }) {
    for (const file of files) {
      for (const run of runsOf(file).filter(({ kind }) => kind === 'hook')) {
        // Other clients list handlers directly under the event, and have events of their own.
        const isGrouped = run.path?.at(-2) === 'hooks' && run.path.length > 3;
        const faults = [
          ...handlerFaults(run),
          ...(file.client === 'Claude Code' && (isGrouped || file.kind === 'settings')
            ? eventFaults(run)
            : []),
        ];
        for (const found of faults) fault(file, found);
      }
    }
  },
});

function handlerFaults({ definition, commands, path = [] }: Run): Fault[] {
  const handler = asObject(definition);
  const { type = 'command', timeout = 1 } = handler;
  const needs = typeof type === 'string' ? NEEDS.get(type) : undefined;
  if (!needs)
    return [
      {
        path: [...path, 'type'],
        severity: 'warning',
        message: 'The type of hook is not known.',
        evidence: JSON.stringify(type),
      },
    ];
  return [
    ...missing(handler, type === 'command' && !commands.some(Boolean) ? ['command'] : needs, path),
    ...(typeof timeout === 'number' && timeout > 0
      ? []
      : [{ path: [...path, 'timeout'], message: '`timeout` must be a number above 0.' }]),
  ];
}

function eventFaults({ name, definition, path = [] }: Run): Fault[] {
  if (!EVENTS.includes(name)) {
    const meant = EVENTS.find((event) => event.toLowerCase() === name.toLowerCase());
    const message = `Claude Code has no event ${name}.${meant ? ` It is written ${meant}.` : ''}`;
    return [{ path, severity: 'warning', message }];
  }
  const isOffTools = 'if' in asObject(definition) && !/Tool|Permission/.test(name);
  return isOffTools
    ? [
        {
          path: [...path, 'if'],
          message: `\`if\` is for events about tools, so this hook on ${name} never runs.`,
        },
      ]
    : [];
}
