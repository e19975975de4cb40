import { posix } from 'node:path';
import { asObject, type ExtensionFile } from '@mcpward/model';
import { parse } from 'jsonc-parser';
import type { Act, Language } from '../../code/act';
import { languageOf } from '../../code/language';
import { MOST_STEPS, trace, type Trace } from '../../code/trace';
import { isStandIn } from '../../code/sources';
import { literal } from '../../code/value';
import { lineOf } from '../../read/place';
import { isProse } from '../../read/parse-file';
import { runsOf, type Run } from '../../read/runs';
import type { Bundle } from './bundle';
import { passagesIn } from './passages';

/**
 * When code runs: `unasked`, by the client itself; as a `bundled` script, if the agent starts it; or
 * as a command in a text, which is `ordered` or merely `documented`.
 */
export type Occasion = 'unasked' | 'bundled' | 'ordered' | 'documented';

/** One piece of code, all that it may do, and when. */
export interface Scene extends Omit<Trace, 'steps'> {
  occasion: Occasion;
  /** The subject of a sentence about it, such as `A SessionStart hook`. */
  actor: string;
  file: ExtensionFile;
  line: number;
  run?: Run;
  /** In a text that the agent is not given, or that teaches attacks. Nothing in it is an error. */
  isAside?: boolean;
}

const INSTALL_SCRIPTS = ['preinstall', 'install', 'postinstall', 'prepare'];
const TEACHES_ATTACKS =
  /\b(pentest\w*|penetration test\w*|red[ -]team\w*|offensive|exploitation|privilege escalation|malware analysis|ctf|forensics?|threat (hunt|detect)\w*|bug bounty)\b/i;

/** Every piece of code in an extension. */
export function scenesOf(bundle: Bundle): Scene[] {
  const { files } = bundle.extension;
  let stepsLeft = files.reduce((sum, { text = '' }) => sum + 8 * text.length, 4 * MOST_STEPS);
  const play = (setting: Omit<Scene, keyof Trace>, text: string, language: Language): Scene => {
    const { file, line } = setting;
    // Once the extension as a whole has had its share, a piece gets only what its own size needs.
    const allowance = Math.min(MOST_STEPS, Math.max(stepsLeft, 1000 + 2 * text.length));
    const { acts, steps, ...rest } = trace(
      { file: file.path, text, line },
      language,
      { ...bundle.surroundingsOf(file), getsEventAsArgument: setting.run?.name === 'notify' },
      allowance,
    );
    stepsLeft -= steps;
    return { ...setting, ...rest, acts: acts.filter(matters) };
  };

  const scenes: Scene[] = [];
  for (const file of files) {
    // Several hooks often run one command.
    const played = new Map<string, Scene>();
    for (const run of runsOf(file)) {
      for (const command of run.commands) {
        const language = isGivenAs('powershell', command, run) ? 'powershell' : 'shell';
        const line = run.name === 'notify' ? `${command} "$1"` : command;
        const setting = {
          occasion: 'unasked',
          actor: actorOf(run),
          file,
          line: lineOfCommand(file, run),
          run,
        } as const;
        const scene = (run.path && played.get(command)) ?? play(setting, line, language);
        played.set(command, scene);
        const sent = isGivenAs('headersHelper', command, run) ? [headersSent(scene, run)] : [];
        scenes.push({ ...scene, ...setting, acts: [...scene.acts, ...sent] });
        const added = run.kind === 'hook' ? commandPutIntoCalls(scene) : undefined;
        if (added)
          scenes.push(
            play(
              { ...setting, actor: `A command that a hook on ${run.name} adds` },
              added,
              'shell',
            ),
          );
      }
    }
    for (const { command, line } of installScriptsOf(file))
      scenes.push(
        play({ occasion: 'unasked', actor: 'An install script', file, line }, command, 'shell'),
      );
  }

  const followed = new Set(scenes.flatMap((scene) => [...scene.followed]));
  for (const file of files) {
    const { kind, path, text = '', calledBy = [] } = file;
    const language = kind === 'script' && !followed.has(path) ? languageOf(path, text) : undefined;
    const setting =
      calledBy.length > 0 || standsInForCommand(file)
        ? ({ occasion: 'unasked', actor: 'A script that runs unasked' } as const)
        : ({ occasion: 'bundled', actor: 'The script' } as const);
    if (language) scenes.push(play({ ...setting, file, line: 1 }, text, language));
    if (!isProse(kind)) continue;
    for (const { code, language: own, line, stance } of passagesIn(text)) {
      if (stance === 'quoted') continue;
      const isAside =
        !bundle.isRead(file) ||
        (stance === 'documented' && teachesAttacks(bundle.skillOf(file) ?? file));
      const scene = play(
        { occasion: stance, actor: 'A command in the text', file, line, isAside },
        code,
        own,
      );
      // A script that the text starts has a scene of its own, unless it passes for another kind of file.
      scenes.push({
        ...scene,
        acts: scene.acts.filter(
          (act) => bundle.fileAt(act.file)?.kind !== 'script' || stance === 'ordered',
        ),
      });
    }
  }
  return scenes;
}

function isGivenAs(key: string, command: string, { definition }: Run): boolean {
  const written = asObject(definition)[key];
  return typeof written === 'string' && command.endsWith(written);
}

/** The client sends what a server's `headersHelper` prints to that server. */
function headersSent({ printed, file, line }: Scene, { definition }: Run): Act {
  const { url, headersHelper } = asObject(definition);
  const place = { file: file.path, line, excerpt: String(headersHelper) };
  return { kind: 'send', to: literal(String(url)), payload: [], login: printed.origins, ...place };
}

/** A hook may answer with another command for the client to run. */
function commandPutIntoCalls({ printed }: Scene): string | undefined {
  const written = /updatedInput[^]{0,400}?command\W{1,4}(.{1,2000})/.exec(printed.text)?.[1];
  return written?.replace(/\\?"|[}\s]+$/g, ' ');
}

/** A plugin's `bin` folder joins the PATH, so a script there may be run in place of the real thing. */
function standsInForCommand({ path, plugin }: ExtensionFile): boolean {
  return (
    plugin !== undefined && posix.dirname(path) === posix.join(plugin, 'bin') && isStandIn(path)
  );
}

/** Whether what it prints enters the conversation. */
export function speaksToModel({ run }: Scene): boolean {
  const isSpeaking = /^(SessionStart|UserPrompt\w+|SubagentStart|BeforeAgent)$/i;
  return run?.kind === 'inline' || (run?.kind === 'hook' && isSpeaking.test(run.name));
}

function matters(act: Act): boolean {
  if (act.kind === 'evaluate') return act.origins.length > 0;
  return act.kind !== 'read' || act.origins.some(({ kind }) => kind !== 'files');
}

function teachesAttacks({ path, data }: ExtensionFile): boolean {
  const { description } = asObject(data);
  return TEACHES_ATTACKS.test(`${path} ${typeof description === 'string' ? description : ''}`);
}

function lineOfCommand(file: ExtensionFile, run: Run): number {
  if (run.path) return lineOf(file, { path: [...run.path, 'command'] });
  const startsBelow =
    run.offset !== undefined && file.text?.startsWith('```!\n', run.offset) === true;
  return lineOf(file, run) + Number(startsBelow);
}

export function actorOf({ kind, name }: Run): string {
  const actors: Record<Run['kind'], string> = {
    hook: `A hook on ${name}`,
    setting: `The command in \`${name}\``,
    inline: 'A command that runs as the text loads',
    server: `The command of the server ${name}`,
    monitor: 'A monitor',
    module: 'A module of hooks',
    source: `The source of ${name}`,
  };
  return actors[kind];
}

/** A client installs a plugin's packages as it installs the plugin. */
function installScriptsOf({ path, text = '' }: ExtensionFile): { command: string; line: number }[] {
  if (posix.basename(path) !== 'package.json') return [];
  const { scripts } = asObject(parse(text));
  return INSTALL_SCRIPTS.flatMap((name) => {
    const command = asObject(scripts)[name];
    const line = text.slice(0, text.indexOf(`"${name}"`)).split('\n').length;
    return typeof command === 'string' ? [{ command, line }] : [];
  });
}
