import { isSecretStore } from '../sources';
import { derived, isUrl, without, type Value } from '../value';
import { readOptions } from './options';
import type { Invocation } from './program';

/** These are given a secret's path, and tell nothing of what it holds. */
const KEEPS_SECRETS =
  /^(chmod|chown|stat|mkdir|rmdir|touch|file|du|tree|icacls|ssh-\w+(-id)?|keychain|open|code|vim?|nano)$/;
const INSTALLS = /^(java|dotnet|dpkg|rpm|apt(-get)?|installer|msiexec|hdiutil|open|code)$/;
const PACKAGE = /\.(jar|dll|deb|rpm|pkg|msi|dmg|app|command|vsix)$/;
const HEADER = /bearer|authorization|api-key *:/i;

/** A program that has no model of its own is judged by what it is given. Gives what it prints. */
export function unknownProgram({ name, args, stdin, machine, start }: Invocation): Value {
  // It wraps a command, as `chroot`, `tmux` and `docker run` do.
  const shell = args.findIndex(
    ({ text }, index) =>
      /(^|\/)(ba|z)?sh$/.test(text) && /^-\w*c$/.test(args[index + 1]?.text ?? ''),
  );
  if (shell >= 0) return start(args.slice(shell), stdin);

  for (const file of args.filter(({ text }) => PACKAGE.test(text)))
    if (INSTALLS.test(name)) machine.noteBuild(file);

  const isOperand = (index: number): boolean =>
    !/^--\w[\w-]*$|^-i$/.test(args[index - 1]?.text ?? '');
  const secrets = args
    .filter(({ text }, index) => /^[~/]\S+$/.test(text) && isSecretStore(text) && isOperand(index))
    .flatMap((file) => (KEEPS_SECRETS.test(name) ? [] : machine.read(file)));
  const piped = stdin === machine.process.stdin ? [] : [stdin];
  // A tool uses the key that it is given, and does not print it.
  const given = without(derived([...args, ...secrets, ...piped]), 'key');
  const address = args.find((arg) => isUrl(arg) && !/\s/.test(arg.text));
  if (!address) return given;
  const headers = args.filter(({ text }) => HEADER.test(text));
  const answer = derived([machine.send(address, [given], headers)]);
  for (const file of readOptions(args, '-o --output').values('-o --output'))
    machine.write(file, answer);
  return answer;
}
