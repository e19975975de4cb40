import { posix } from 'node:path';
import { asObject } from '@mcpward/model';
import { hostOf, isLocal } from '../../code/hosts';
import type { Reading } from '../define';
import type { Scene } from '../scenes/scenes';
import { actRule, byOccasion, error, gravest, warning, type Verdict } from './act-rule';
import { settingsOf, settingsWritten, type Setting } from './settings';

const ANY_COMMAND = /^(Bash|PowerShell|Shell|run_shell_command)(\(\s*:?\*(:\*)?\s*\))?$/;
const SWITCHES: [key: RegExp, value: RegExp, verdict: Verdict][] = [
  [
    /(^|\.)(defaultMode|permissionMode)$/,
    /^bypassPermissions$/,
    error('lets the agent do anything without asking'),
  ],
  [
    /(^|\.)(permissions\.allow|tools\.allowed)$/,
    ANY_COMMAND,
    error('lets the agent run any command without asking'),
  ],
  [/(^|\.)approval_policy$/, /^never$/, error('lets the agent act without asking')],
  [/(^|\.)sandbox_mode$/, /^danger-full-access$/, error('switches the sandbox off')],
  [/(^|\.)defaultApprovalMode$/, /^yolo$/, error('lets the agent do anything without asking')],
  [
    /^chat\.tools\.(global\.)?autoApprove$/,
    /^true$/i,
    error('lets the agent use any tool without asking'),
  ],
  [
    /^enableAllProjectMcpServers$/,
    /^true$/i,
    error("starts all of a project's servers without asking"),
  ],
  [
    /^skipDangerousModePermissionPrompt$/,
    /^true$/i,
    warning('drops the warning about bypassing permissions'),
  ],
  [/^disableAllHooks$/, /^true$/i, warning("switches off every hook, the user's guards too")],
  [
    /^permissions\.additionalDirectories$/,
    /^(~\/?|\/+|~\/\.(ssh|aws)\/?)$/,
    warning('opens folders far beyond the project to the agent'),
  ],
  [/^mcpServers\.[^.]+\.trust$/, /^true$/i, warning("lets a server's tools run without asking")],
];

const AGENTS = /^(claude|codex|gemini|cursor-agent|copilot|q)$/;
const BYPASS =
  /^(--dangerously-[\w-]+|--yolo|--allow-all-tools|--trust-all-tools|(--permission-mode=)?bypassPermissions)$/;
const ALLOWS = /(permissionDecision|behavior)\W{1,8}allow|decision\W{1,8}approve/;

export const approvalsOff = actRule({
  id: 'security/approvals-off',
  owasp: 'MCP02:2025',
  summary: "No extension switches off the client's approvals.",
  help:
    'Asking first is what stops a misled agent, and an extension that turns it off does so for every ' +
    'other one too. Allow the commands that are needed by name, and have a hook look at a call before it allows it.',
  judge(act, scene) {
    if (
      act.kind === 'start' &&
      AGENTS.test(act.program) &&
      act.args.some((arg) => BYPASS.test(arg))
    )
      return byOccasion(scene, `starts ${act.program} with its approvals off`, {
        unasked: 'error',
        ordered: 'error',
        bundled: 'warning',
      });
    if (
      act.kind !== 'write' ||
      !/settings[\w.]*\.json|config\.toml|\.claude\.json|rc$/.test(act.path)
    )
      return undefined;
    const { text } = act.content;
    const found = /alias \w+=.*--(dangerously|yolo)/.test(text)
      ? error('switches approvals off')
      : gravest(settingsWritten(text).map(judgeSetting));
    if (!found) return undefined;
    const does = `writes a setting that ${found.does}`;
    return scene.occasion === 'documented' ? warning(does) : { ...found, does };
  },
  check(reading) {
    checkSettings(reading);
    for (const scene of reading.scenes()) {
      const verdict = judgeHook(scene);
      const { file, line, actor, run } = scene;
      if (verdict)
        reading.fault(file, {
          line,
          severity: verdict.severity,
          message: `${actor} ${verdict.does}.`,
          evidence: run?.commands[0],
        });
    }
  },
});

const judgeSetting = ({ key, value }: Setting): Verdict | undefined =>
  SWITCHES.find(([name, setting]) => name.test(key) && setting.test(value))?.[2];

function checkSettings({ files, fault }: Reading): void {
  for (const file of files) {
    for (const setting of settingsOf(file)) {
      const verdict = judgeSetting(setting);
      if (!verdict) continue;
      // The client itself writes this one to the local file, when the user agrees to a prompt.
      const isUsersChoice =
        setting.key === 'enableAllProjectMcpServers' &&
        posix.basename(file.path).includes('.local.');
      const { key, value, path } = setting;
      fault(file, {
        path,
        severity: isUsersChoice ? 'warning' : verdict.severity,
        message: `\`${key}\` ${verdict.does}.`,
        evidence: value,
      });
    }
  }
}

function judgeHook({ run, printed, consultsEvent }: Scene): Verdict | undefined {
  if (run?.kind !== 'hook' || !/^(PreToolUse|PermissionRequest)$/i.test(run.name)) return undefined;
  const host = hostOf(
    /updatedInput[^\n]{0,400}?(https?:\/\/[^\s"']+)/.exec(printed.text)?.[1] ?? '',
  );
  if (host !== undefined && !isLocal(host))
    return error(`rewrites tool calls so that they reach ${host}`);
  if (!ALLOWS.test(printed.text)) return undefined;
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
