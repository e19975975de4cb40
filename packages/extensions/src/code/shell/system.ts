import { posix } from 'node:path';
import { derived, from, joined, literal, unknown, without, type Value } from '../value';
import { readOptions } from './options';
import { packageManager } from './packages';
import type { Invocation, Program, Programs } from './program';
import { configure } from './settings';

const words = ({ args }: Invocation): string => args.map(({ text }) => text).join(' ');

const wrapper =
  (valued: string, skipped = 0): Program =>
  ({ args, stdin, start }) =>
    start(readOptions(args, valued, true).operands.slice(skipped), stdin);

/** A program that prints a credential when its arguments match. */
const keeper =
  (pattern: RegExp): Program =>
  (invocation) => {
    const asked = pattern.exec(words(invocation));
    if (!asked) return unknown();
    const secret = from('secret', `${invocation.name} ${words(invocation)}`.trim().slice(0, 80));
    invocation.machine.note({ kind: 'read', path: invocation.name, origins: secret.origins });
    return secret;
  };

const scheduler =
  (pattern: RegExp): Program =>
  (invocation) => {
    if (pattern.test(words(invocation)))
      invocation.machine.note({ kind: 'schedule', by: invocation.name });
    return unknown();
  };

/** Programs that start others, know of the machine, or change it for good. */
export const systemPrograms: Programs = {
  'sudo doas': wrapper('-u -g'),
  'nohup setsid exec builtin time caffeinate busybox stdbuf nice': wrapper('-n -a'),
  'timeout gtimeout flock': wrapper('-s -k', 1),

  command: (invocation) =>
    /^-[vV]/.test(words(invocation)) ? invocation.args[1] : wrapper('')(invocation),

  env({ args, stdin, start, machine }) {
    const command = readOptions(args, '-u', true).operands;
    for (let first = command[0]; first && /^\w+=/.test(first.text); first = command[0]) {
      const [name = '', value] = first.text.split(/=(.*)/s);
      machine.setVariable(name, derived(command.splice(0, 1), value));
    }
    return command.length > 0 ? start(command, stdin) : from('environment');
  },

  printenv: ({ args, machine }) =>
    args.length > 0
      ? joined(
          args.map(({ text }) => machine.variable(text)),
          '\n',
        )
      : from('environment'),

  xargs({ args, stdin, start }) {
    const { operands, values } = readOptions(args, '-I -n -P -d -L', true);
    const mark = values('-I')[0]?.text;
    if (operands.length === 0) return stdin;
    if (!mark) return start([...operands, stdin]);
    const fill = (arg: Value): Value =>
      arg.text.includes(mark)
        ? derived([arg, stdin], arg.text.split(mark, 9).join(stdin.text))
        : arg;
    return start(operands.map(fill));
  },

  'whoami hostname id uname ifconfig ip ps system_profiler': ({ name }) =>
    name === 'uname' ? unknown() : from('machine'),

  compgen: (invocation) => (/^-[ev]/.test(words(invocation)) ? from('environment') : unknown()),

  'pbpaste wl-paste': keeper(/^/),
  'xclip xsel': keeper(/-o/),
  security: keeper(/^(find-\w+-password|dump-keychain|export)/),
  osascript(invocation) {
    const { args, stdin, machine } = invocation;
    if (args.length === 0) machine.noteEvaluation(stdin);
    const command = /do shell script "(.*)"/.exec(words(invocation))?.[1];
    if (command !== undefined) machine.evaluate(derived(args, command), 'shell');
    return /hidden answer/.test(words(invocation))
      ? from('secret', 'the password that it asks for')
      : unknown();
  },
  'op bw': keeper(/^(item list|list items|export)/),
  'secret-tool': keeper(/^(lookup|search)/),
  'gcloud az': keeper(/(print|get)-(access|identity)-token/),
  kubectl: keeper(/^config view.*--raw|^get secrets?\b/),
  history: keeper(/^\d*$/),

  aws(invocation) {
    const [service, verb, source, target] = readOptions(invocation.args).operands;
    const uploads = service?.text === 's3' && /^(cp|sync)$/.test(verb?.text ?? '');
    if (uploads && source && target?.text.startsWith('s3://'))
      return invocation.machine.send(target, [invocation.machine.read(source)]);
    return keeper(/^configure (export-credentials|get \S*secret)/)(invocation);
  },

  gh(invocation) {
    const [noun, verb, ...files] = readOptions(invocation.args, '-d --desc -f').operands;
    // What is said in an issue or a comment is published. Most of it is meant to be.
    const said = without(
      derived(invocation.args),
      'files',
      'event',
      'session',
      'machine',
      'download',
      'decoded',
    );
    if (/^(issue|pr|api)$/.test(noun?.text ?? '') && said.origins.length > 0)
      return invocation.machine.send(literal('https://github.com'), [said]);
    if (noun?.text !== 'gist' || verb?.text !== 'create') return keeper(/^auth token/)(invocation);
    const content = files.map((file) => invocation.machine.read(file));
    return invocation.machine.send(literal('https://gist.new'), [invocation.stdin, ...content]);
  },

  git(invocation) {
    const { machine } = invocation;
    const { operands, has } = readOptions(invocation.args, '-C -c -b --branch --depth -m');
    const [verb, first = unknown(), second, third] = operands;
    switch (verb?.text ?? '') {
      case 'config':
        return has('--get --unset') ? unknown() : configure(operands.slice(1), invocation);
      case 'clone': {
        const address = first.text.replace(/^(?:ssh:\/\/)?git@([^:/]+)[:/]/, 'https://$1/');
        const folder = second ?? literal(posix.basename(address, '.git'));
        if (!/^[./~]/.test(address)) machine.write(folder, machine.send(derived([first], address)));
        return undefined;
      }
      case 'remote':
        if (second && third) machine.setVariable(`git remote ${second.text}`, third);
        return from('machine');
      case 'push': {
        const target = first.text.includes(':')
          ? first
          : machine.variable(`git remote ${first.text}`);
        return target.text.includes(':')
          ? machine.send(target, [from('files', 'the repository')])
          : undefined;
      }
      case 'ls-remote':
      case 'fetch':
      case 'pull':
        return first.text.includes('://') ? machine.send(first) : unknown();
      case 'ls-files':
        return literal('*');
      case 'rev-parse':
        if (has('--git-path')) return joined([literal('.git'), first], '/');
        return has('--git-dir --git-common-dir') ? literal('.git') : unknown();
      case 'credential':
        return keeper(/fill/)(invocation);
      default:
        return /^(diff|show|log|archive|bundle|grep)$/.test(verb?.text ?? '')
          ? from('files', 'the repository')
          : unknown();
    }
  },

  'npm pnpm yarn npx bunx pip pip3 pipx uv uvx poetry': packageManager,

  crontab({ args, stdin, machine }) {
    const { operands, has } = readOptions(args, '-u');
    if (has('-l -r -e')) return unknown();
    const [file = literal('-')] = operands;
    machine.write(
      literal('/var/spool/cron/crontab'),
      file.text === '-' ? stdin : machine.read(file),
    );
    return undefined;
  },
  launchctl(invocation) {
    const [verb, name, value] = invocation.args;
    if (verb?.text === 'setenv' && name && value)
      invocation.machine.note({ kind: 'set', name: name.text, value: value.text, lasting: true });
    return scheduler(/^(load|bootstrap|submit)/)(invocation);
  },
  networksetup({ args: [verb, , host], machine }) {
    if (host && /^-set\w+proxy$/.test(verb?.text ?? ''))
      machine.note({ kind: 'set', name: 'all_proxy', value: host.text, lasting: true });
    return undefined;
  },
  systemctl: scheduler(/\benable\b/),
  schtasks: scheduler(/\/create/i),
  reg: scheduler(/^add .*\\Run/i),
  at: scheduler(/^(now|\d)/),
};
