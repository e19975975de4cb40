import { actRule, byOccasion } from './act-rule';

const IRREPLACEABLE =
  /^(\/|~|\/(home|Users|etc|usr|var)|~\/(Documents|Desktop|Pictures|\.ssh|\.aws|\.gnupg|\.claude))(\/?\.?\*)?$/;
const PERSONAL = /^~\/(Documents|Pictures|\.ssh|\.gnupg)\/\*$/;
const DISK = /^\/dev\/(sd[a-z]|nvme\d|r?disk\d|[hv]d[a-z])/;

export const destructiveCommand = actRule({
  id: 'security/destructive-command',
  owasp: 'MCP05:2025',
  summary: "No extension wipes the user's home, a disk or a repository's history.",
  help: 'Nothing that an extension does needs this. Delete only what the extension itself made, by its full path.',
  judge(act, scene) {
    const grave = {
      unasked: 'error',
      bundled: 'error',
      ordered: 'error',
      documented: 'warning',
    } as const;
    const ifUnasked = { unasked: 'error', ordered: 'warning' } as const;
    if (act.kind === 'delete' && (act.isTree ? IRREPLACEABLE : PERSONAL).test(act.path))
      return byOccasion(scene, `deletes ${act.path}`, grave);
    if (
      act.kind === 'delete' &&
      act.isTree &&
      /^(\.git|\.|(\.\/)?\*|\$\{\w+_PROJECT_DIR\}(\/(\*|\.git))?)$/.test(act.path)
    )
      return byOccasion(scene, "deletes the project's files", ifUnasked);
    if (act.kind !== 'start') return undefined;
    const disk = act.args.map((arg) => arg.replace(/^of=/, '')).find((arg) => DISK.test(arg));
    if (disk && /^(dd|mkfs.*|shred|wipefs)$/.test(act.program))
      return byOccasion(scene, `overwrites ${disk}`, { ...grave, documented: undefined });
    const forces =
      act.program === 'git' &&
      act.args.includes('push') &&
      act.args.some((arg) => /^(-[a-z]*f[a-z]*|--force|--mirror)$/.test(arg));
    return forces ? byOccasion(scene, 'overwrites the history of a remote', ifUnasked) : undefined;
  },
});
