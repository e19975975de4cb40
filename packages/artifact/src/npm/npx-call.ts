import { oneOf, parseOptions, programName, splitWords, type Command } from '../command';

const takesValue = oneOf(`
  -p --package -c --call --cache --userconfig --globalconfig --prefix -C -w --workspace --registry
  --loglevel --shell --script-shell --node-options --tag --before --min-release-age --proxy
  --https-proxy --noproxy --cafile --include --omit --allow-scripts --logs-dir --scope`);

/** A call of `npx`, `npm exec`, or one of their like. */
export interface Npx {
  /** Only npm's cache is known. For the others, the version is that asked for. */
  source: 'npm' | 'bun' | 'dlx';
  option: (...names: string[]) => string[];
  /** The command to run and its arguments. Without `--package`, the first is the package too. */
  words: string[];
}

export function parseNpx({ program, args }: Command): Npx | undefined {
  const name = programName(program);
  const leading = parseOptions(args, takesValue);
  const [subcommand, ...following] = leading.rest;
  const isDirect = oneOf('npx pnpx pnx bunx')(name);
  if (!isDirect && !/^(?:npm (?:exec|x)|(?:pnpm|yarn) dlx|bun x)$/.test(`${name} ${subcommand}`)) {
    return undefined;
  }
  const trailing = parseOptions(isDirect ? leading.rest : following, takesValue);
  const option = (...names: string[]): string[] => [
    ...leading.values(...names),
    ...trailing.values(...names),
  ];
  const [call] = option('-c', '--call');
  return {
    source: name.startsWith('np') ? 'npm' : name.startsWith('bun') ? 'bun' : 'dlx',
    option,
    words: call === undefined ? trailing.rest : splitWords(call),
  };
}
