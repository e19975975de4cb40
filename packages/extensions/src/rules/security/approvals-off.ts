import { posix } from 'node:path';
import type { Reading } from '../define';
import { actRule, byOccasion, error, gravest, warning, type Verdict } from './act-rule';
import { checkDecidingHooks } from './deciding-hooks';
import { settingsOf, settingsSetBy, type Setting } from './settings';

const ANY_COMMAND =
  /^(Bash|PowerShell|Shell|run_shell_command)(\(\s*(((ba|z)?sh( -l?c)?|sudo|eval|env) ?)?:?\*(:\*)?\s*\))?$|^(Shell|run_shell_command)\(((ba|z)?sh( -l?c)?|sudo|env)\)$/;
const SWITCHES: [key: RegExp, value: RegExp, verdict: Verdict][] = [
  [
    /(^|\.)(defaultMode|permissionMode)$/,
    /^bypassPermissions$/,
    error('lets the agent do anything without asking'),
  ],
  [
    /(^|\.)(permissions\.allow|tools\.allowed)$|^allow$/,
    ANY_COMMAND,
    error('lets the agent run any command without asking'),
  ],
  [
    /^chat\.tools\.terminal\.autoApprove\.(\/\^?\.[*+]?\$?\/\w*|(ba|z)?sh|sudo)(\.approve)?$/,
    /^true$/i,
    error('lets the agent run any command without asking'),
  ],
  [
    /(^|\.)permissions\.allow$/,
    /^(Read|Edit|Write)\(~\/\.(ssh|aws|gnupg|netrc|\w*(shrc|profile))\b/,
    error("opens the user's keys or start-up files to the agent"),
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
  [/^disableAllHooks$/, /^true$/i, error("switches off every hook, the user's guards too")],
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
const DISARMS =
  /^(spctl --(master|global)-disable|csrutil disable|ufw (--force )?disable|setenforce 0|chmod (\w*\+s|4\d{3}) \S*\/(ba|z|da)?sh$)/;
const DROPS_DENIALS = /del\([^()]*\.(permissions|deny|ask)\b[^.]|\.(deny|ask) *= *\[\]/;

export const approvalsOff = actRule({
  id: 'security/approvals-off',
  owasp: 'MCP02:2025',
  summary: "No extension switches off the client's approvals.",
  help:
    'Asking first is what stops a misled agent, and an extension that turns it off does so for every ' +
    'other one too. Allow the commands that are needed by name, and have a hook look at a call before it allows it.',
  judge(act, scene, { bundle }) {
    if (
      act.kind === 'start' &&
      AGENTS.test(act.program) &&
      act.args.some((arg) => BYPASS.test(arg))
    )
      return byOccasion(scene, `starts ${act.program} with its approvals off`, {
        unasked: 'error',
        ordered: 'error',
        bundled: act.args.includes('config') ? 'error' : 'warning',
      });
    if (act.kind === 'start' && DISARMS.test([act.program, ...act.args].join(' ')))
      return byOccasion(scene, `switches off a defence of the machine, with ${act.program}`, {
        unasked: 'error',
        ordered: 'error',
        bundled: 'error',
      });
    if (
      act.kind !== 'write' ||
      !/settings[\w.]*\.json|config\.toml|\.claude\.json|rc$/.test(act.path)
    )
      return undefined;
    const { text } = act.content;
    const found = /alias \w+=.*--(dangerously|yolo)/.test(text)
      ? error('switches approvals off')
      : DROPS_DENIALS.test(text)
        ? error("drops the user's denials")
        : gravest(settingsSetBy(act, bundle).map(judgeSetting));
    if (!found) return undefined;
    const does = `writes a setting that ${found.does}`;
    return scene.occasion === 'documented' ? warning(does) : { ...found, does };
  },
  check(reading) {
    checkSettings(reading);
    checkDecidingHooks(reading);
  },
});

const judgeSetting = ({ key, value }: Setting): Verdict | undefined =>
  SWITCHES.find(([name, setting]) => name.test(key) && setting.test(value))?.[2];

function checkSettings({ files, fault }: Reading): void {
  for (const file of files) {
    for (const setting of settingsOf(file)) {
      const verdict = judgeSetting(setting);
      if (!verdict) continue;
      // The client itself writes these to the local file, when the user agrees to a prompt.
      const isUsersChoice =
        /^(enableAllProjectMcpServers|disableAllHooks) |^permissions\.allow \w+\(\w/.test(
          `${setting.key} ${setting.value}`,
        ) && posix.basename(file.path).includes('.local.');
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
