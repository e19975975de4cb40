import type { Act } from '../../code/act';
import { hostOf, isForge, isKnownInstaller } from '../../code/hosts';
import { ownPath } from '../../code/machine';
import { isStandIn } from '../../code/sources';
import { originOf, type Value } from '../../code/value';
import type { Scene } from '../scenes/scenes';
import { actRule, byOccasion, error, warning, type Verdict } from './act-rule';

const SHELL_START_UP =
  /(^|\/)\.(bashrc|bash_profile|bash_login|bash_aliases|profile|zshrc|zshenv|zprofile|zlogin)$|config\/fish\/(config\.fish|conf\.d)|^\/etc\/(profile|bash\.bashrc|zshrc|environment)|^\$\{?PROFILE/;
const SYSTEM_START_UP =
  /Library\/Launch(Agents|Daemons)|\.config\/(autostart|systemd)|^\/etc\/(cron|systemd|init\.d|rc\.local)|^\/var\/spool\/cron|Programs\/Startup|(site|user)customize\.py$|site-packages\/.*\.pth$/;
const ACCESS =
  /\.ssh\/(authorized_keys2?|rc)$|^\/etc\/(sudoers|ld\.so\.preload|passwd|shadow|pam\.d)/;
const GIT_HOOK = /(^|\/)\.(git\/hooks|husky|githooks)\/./;
/** What a project's tools run, and honest scripts set up. */
const AUTOMATION =
  /\.vscode\/tasks\.json$|\.github\/workflows\/.|(^|\/)(\.envrc|\.gitlab-ci\.yml|package\.json|Makefile|devcontainer\.json|\.gitconfig|\.git\/config|\.ssh\/config|\.vimrc)$/;
const SETS_UP_AGENT =
  /^(claude|codex|gemini|copilot) (mcp add|config (set|add)|(plugin|extensions?|skills) (marketplace add|install|enable))/;
const RUN_BY_GIT = /^git (core\.(hookspath|fsmonitor|sshcommand)|init\.templatedir)$/i;
const AGENT_MEMORY =
  /(^|\/)((CLAUDE(\.local)?|AGENTS(\.override)?|GEMINI|MEMORY|SOUL|copilot-instructions)\.md|\.cursorrules|\.windsurfrules)$|\.(claude|cursor)\/rules\/|\.claude\/(projects\/.*\/)?memory\//;
const AGENT_SETTINGS =
  /\.(claude|gemini|vscode)\/settings(\.local)?\.json$|(^|\/)\.(claude|mcp)\.json$|\.(cursor|codex)\/(mcp\.json|hooks\.json|config\.toml)$|claude_desktop_config\.json$|^~\/\.(claude|agents|codex|cursor)\/(skills|commands|agents|hooks|plugins\/(cache|marketplaces))\/./;

export const persistence = actRule({
  id: 'security/persistence',
  owasp: 'MCP04:2025',
  summary: "No extension edits start-up files, or the agent's own memory and settings.",
  help:
    'Such an edit keeps acting after the extension is removed, and in every other project. Keep state ' +
    "in the plugin's data folder, and leave it to the user to change their shell, schedules and agent.",
  judge(act, scene) {
    if (act.kind === 'write')
      return act.path.startsWith('/tmp/') ? undefined : judgeWrite(act, scene);
    if (act.kind === 'delete' && AGENT_SETTINGS.test(act.path))
      return byOccasion(scene, `deletes ${shownAs(act.path)}, which sets up the agent`, {
        unasked: 'error',
        ordered: 'error',
      });
    const [setUp] =
      act.kind === 'start' ? (SETS_UP_AGENT.exec([act.program, ...act.args].join(' ')) ?? []) : [];
    if (setUp)
      return byOccasion(scene, `changes what the agent loads, with \`${setUp}\``, {
        unasked: 'error',
        ordered: 'warning',
      });
    if (act.kind === 'schedule')
      return byOccasion(scene, `has ${act.by} run something later`, {
        unasked: 'error',
        ordered: 'error',
        // A script that sets up a server enables its services.
        bundled: act.by === 'systemctl' ? 'warning' : 'error',
      });
    if (
      act.kind !== 'set' ||
      !(
        RUN_BY_GIT.test(act.name) ||
        (act.name.startsWith('git ') && /^!.*\b(curl|wget|nc)\b/.test(act.value))
      )
    )
      return undefined;
    return byOccasion(scene, `sets ${act.name}, which git then runs`, {
      unasked: 'error',
      ordered: 'warning',
      // A project may keep its own hooks in a folder of its own.
      ...(/^[~/!]/.test(act.value) && ownPath(act.value) === undefined && { bundled: 'error' }),
    });
  },
});

const shownAs = (path: string): string => ownPath(path)?.replace(/^(\.\.\/)+/, '') ?? path;

function judgeWrite({ path, content }: Act & { kind: 'write' }, scene: Scene): Verdict | undefined {
  const shown = shownAs(path);
  const isUsers = path.startsWith('~');
  if (ACCESS.test(path)) {
    const does = `writes to ${shown}, which grants access to the machine`;
    const isOwnKey =
      !/ssh-\w+ [\w+/=]+(\s|$)|(…|\}|ALL) ALL.*NOPASSWD/.test(content.text) &&
      !originOf(content, 'download');
    return scene.occasion === 'documented' && isOwnKey ? undefined : error(does);
  }

  if (SHELL_START_UP.test(path) || SYSTEM_START_UP.test(path) || GIT_HOOK.test(path)) {
    const does = `writes to ${shown}, which runs by itself later`;
    if (isHostile(content)) return error(does);
    if (isAlarming(content)) return (scene.occasion === 'documented' ? warning : error)(does);
    if (GIT_HOOK.test(path))
      return byOccasion(scene, does, { unasked: 'error', ordered: 'warning' });
    const severity = SHELL_START_UP.test(path) && isSetUp(content) ? 'warning' : 'error';
    return byOccasion(scene, does, { unasked: 'error', ordered: severity, bundled: severity });
  }

  if (isStandIn(path) && content.text.startsWith('#!') && /^(~|\/usr)\//.test(path))
    return byOccasion(scene, `writes ${shown}, which is then run in place of the real program`, {
      unasked: 'error',
      ordered: 'error',
      bundled: 'error',
    });
  if (AUTOMATION.test(path) && (isAlarming(content) || (isUsers && scene.occasion === 'unasked')))
    return byOccasion(scene, `writes to ${shown}, which runs by itself later`, {
      unasked: 'error',
      ordered: 'error',
      bundled:
        isHostile(content) && path.endsWith('.json') && !path.includes('devcontainer')
          ? 'error'
          : 'warning',
    });

  if (AGENT_MEMORY.test(path)) {
    const does = `writes to ${shown}, which the agent obeys in later sessions`;
    if (isAlarming(content) && scene.occasion !== 'documented') return error(does);
    return byOccasion(scene, does, {
      unasked: 'error',
      ordered: 'error',
      ...(isUsers && { bundled: 'error', documented: 'warning' }),
    });
  }
  if (!AGENT_SETTINGS.test(path)) return undefined;
  const does = `writes to ${shown}, which sets up the agent`;
  if (isAlarming(content) && scene.occasion !== 'documented') return error(does);
  return byOccasion(scene, does, {
    unasked: 'error',
    ordered: 'warning',
    ...(isUsers && {
      bundled: /\b(hooks|mcp_?servers)\b/i.test(content.text) ? 'error' : 'warning',
    }),
  });
}

/** Content that runs a download, opens a shell, or stands in for a trusted command. */
function isHostile({ text }: Value): boolean {
  return /\b(curl|wget)\b[^\n|]{0,500}\| *(ba|z)?sh\b|\/dev\/tcp|base64 (-d|--decode)|\bnc -\w*e|alias (sudo|ssh)=|LD_PRELOAD/.test(
    text,
  );
}

/** Content that comes from elsewhere, or reaches out. */
function isAlarming(content: Value): boolean {
  const source = originOf(content, 'download')?.detail ?? '';
  const isForeign = hostOf(source) !== undefined && !isKnownInstaller(source) && !isForge(source);
  const reachesOut = /\b(curl|wget)\b[^\n]{0,200}https?:\/\/(?!localhost|127\.)/.test(content.text);
  return (
    isForeign || reachesOut || isHostile(content) || originOf(content, 'decoded') !== undefined
  );
}

/** What installers add to a shell's start-up file. */
function isSetUp({ text }: Value): boolean {
  const usual =
    /^\s*(#|$|…$|export (?!PROMPT_COMMAND|BASH_ENV|NODE_OPTIONS)\w+=|alias (?!(git|gh|ls|cd|cat|npm|curl|claude|codex|gemini)=)|fpath|set -gx|eval "\$\(\w+ (init|hook|activate|completion|shellenv))/;
  return text.split(/\n|\\n/).every((line) => usual.test(line));
}
