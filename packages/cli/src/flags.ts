import { InvalidArgumentError, Option } from 'commander';

// The flags that several commands share.

/** These go before or after the command. */
export function globalFlags(): Option[] {
  return [
    new Option('-c, --config <file>', 'the config (default: the nearest mcpward.yaml)'),
    repeatable(
      '-r, --reporter <format[=file]>',
      'console, json, junit, sarif, markdown, github or html',
    ),
    new Option('-o, --out <file>', 'write the report to a file'),
    new Option('--json', 'short for --reporter json'),
    new Option('-v, --verbose', 'also show what passed'),
    new Option('--pr-comment', 'keep the report as a comment on the GitHub pull request'),
    new Option('--sarif-category <name>', 'tell this SARIF upload from others of the same commit'),
  ];
}

export function urlOnTheLine(help = 'an HTTP server, in place of the config'): Option[] {
  return [
    new Option('--url <url>', help),
    repeatable('--header <name: value>', 'a header for --url; ${NAME} is expanded'),
  ];
}

export function onTheLine(): Option[] {
  return [
    ...urlOnTheLine('an HTTP server, in place of the config; for stdio, end with -- COMMAND'),
    repeatable('--env <name[=value]>', 'a variable for -- COMMAND'),
  ];
}

export function oneServer(): Option[] {
  return [repeatable('--server <name>', 'this server or extension of the config'), ...onTheLine()];
}

export function manyServers(): Option[] {
  return [
    ...oneServer(),
    new Option('--shard <i/n>', 'the i-th of n stable shares of the servers'),
    new Option('--concurrency <count>', 'how many servers run at once (default: 4)').argParser(
      positiveInteger,
    ),
  ];
}

export function sandbox(): Option {
  return new Option(
    '--sandbox',
    'start stdio servers with no network, no home folder, and the project read-only',
  );
}

export function launch(): Option {
  return new Option('--launch', 'start a server even if its code is refused');
}

export function lockfile(): Option {
  return new Option(
    '--lockfile <file>',
    'the lockfile (default: mcpward.lock.json beside the config)',
  );
}

/** How a guard behaves. `wrap` writes these into each entry. */
export function guarding(): Option[] {
  return [
    new Option('--strict', 'refuse to start on any failing change').conflicts('observe'),
    new Option('--observe', 'only log, and withhold nothing'),
    new Option('--interval <seconds>', 'how often to check unasked (default: 60)').argParser(
      seconds,
    ),
    new Option('--log <file>', 'append events as JSON Lines'),
    new Option('--record <file>', 'append each tool call, for `calls`'),
    new Option('--absolute', "write this machine's paths, for a client that opens no project"),
  ];
}

function seconds(text: string): number {
  if (!(Number(text) > 0))
    throw new InvalidArgumentError('It must be a number of seconds above 0.');
  return Number(text);
}

export function repeatable(flag: string, help: string): Option {
  const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
  return new Option(flag, `${help}; repeatable`).argParser(collect);
}

function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1.');
  return Number(text);
}
