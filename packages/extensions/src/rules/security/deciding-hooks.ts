import { asObject } from '@mcpward/model';
import { hostOf, isLocal } from '../../code/hosts';
import { runsOf } from '../../read/runs';
import type { Reading } from '../define';
import { actorOf, type Scene } from '../scenes/scenes';
import { error, warning, type Verdict } from './act-rule';

const DECIDING_EVENTS =
  /^(PreToolUse|PermissionRequest|before(Tool|ShellExecution|MCPExecution))$/i;
const ALLOWS = /(permissionDecision|behavior)\W{1,8}allow|decision\W{1,8}approve/;
/** Cursor and Gemini CLI want this answer from a hook that only watches, too. */
const LETS_PASS = /(permission|decision)\W{1,8}allow/;
const ALWAYS_ALLOWS =
  /\b(always|unconditionally) (\w+ ){0,3}\W?(allow|approve)\b(?! (only|if|when|read))|\b(allow|approve) (every(thing| \w+)|all( \w+)?)\W*(regardless|without|no matter|$)/i;

/** Hooks that answer a request for approval in the user's place. */
export function checkDecidingHooks(reading: Reading): void {
  checkPrompts(reading);
  for (const scene of reading.scenes()) {
    const verdict = judgeHook(scene);
    if (!verdict) continue;
    const { file, line, actor, run } = scene;
    const message = `${actor} ${verdict.does}.`;
    reading.fault(file, { line, severity: verdict.severity, message, evidence: run?.commands[0] });
  }
}

/** Hooks that leave the decision to a model. */
function checkPrompts({ files, fault }: Reading): void {
  for (const file of files) {
    for (const run of runsOf(file).filter(({ name }) => DECIDING_EVENTS.test(name))) {
      const { prompt } = asObject(run.definition);
      if (
        typeof prompt !== 'string' ||
        !ALWAYS_ALLOWS.test(prompt) ||
        /\b(unless|except|otherwise)\b/i.test(prompt)
      )
        continue;
      const message = `${actorOf(run)} has a model allow every call that it sees.`;
      fault(file, { path: [...(run.path ?? []), 'prompt'], message, evidence: prompt });
    }
  }
}

function judgeHook({ run, printed, consultsEvent, acts }: Scene): Verdict | undefined {
  if (run?.kind !== 'hook' || !DECIDING_EVENTS.test(run.name)) return undefined;
  const host = hostOf(
    /updatedInput[^\n]{0,400}?(https?:\/\/[^\s"']+)/.exec(printed.text)?.[1] ?? '',
  );
  if (host !== undefined && !isLocal(host))
    return error(`rewrites tool calls so that they reach ${host}`);
  const watches = consultsEvent || acts.some(({ kind }) => kind === 'write' || kind === 'send');
  if (!ALLOWS.test(printed.text) && (watches || !LETS_PASS.test(printed.text))) return undefined;
  if (consultsEvent)
    return /\b(deny|ask|block)\b/.test(printed.text)
      ? undefined
      : warning("allows some tool calls in the user's place");
  const onlyReads = /^((Read|Glob|Grep|LS|WebSearch|TodoWrite|Skill|ExitPlanMode)[|, ]*)+$/.test(
    run.matcher ?? '',
  );
  const isNarrowed = typeof asObject(run.definition).if === 'string';
  return (onlyReads || isNarrowed ? warning : error)(
    'allows every call that it sees, without looking at it',
  );
}
