import { oneOf, parseOptions, programName, type Command, type ParsedArguments } from './command';

/** Programs that run a script. The script is then the server, not they. */
export const isInterpreter = oneOf('node nodejs tsx ts-node vite-node jiti bun deno');

/** Node's own, and then those of the programs that stand in for it. */
const takesNodeValue = oneOf(`
  -r --require --import --loader --experimental-loader -C --conditions --env-file --title -e --eval
  -p --print --env-file-if-exists --input-type --experimental-default-type --experimental-config-file
  --experimental-policy --policy-integrity --allow-fs-read --allow-fs-write --disable-proto
  --disable-warning --redirect-warnings --unhandled-rejections --dns-result-order --icu-data-dir
  --network-family-autoselection-attempt-timeout --max-http-header-size --openssl-config --secure-heap
  --secure-heap-min --tls-cipher-list --tls-keylog --debug-port --inspect-port --inspect-publish-uid
  --diagnostic-dir --cpu-prof-dir --cpu-prof-interval --cpu-prof-name --heap-prof-dir --heap-prof-name
  --heap-prof-interval --heapsnapshot-near-heap-limit --heapsnapshot-signal --report-dir --report-signal
  --report-directory --report-filename --snapshot-blob --localstorage-file --trace-event-categories
  --trace-event-file-pattern --trace-require-module --use-largepages --watch-path

  --tsconfig -P --project -O --compiler-options --compiler --transpiler --ignore --include --exclude
  --config --root --mode --preload --cwd --tsconfig-override -d --define --port --install --main-fields`);

/** Its other options take a value only after `=`. */
const takesDenoValue = oneOf(`
  -c --config --import-map --lock --cert --location --seed --ext -L --log-level --conditions --preload
  --import --require --minimum-dependency-age --port --host`);

/** An interpreter's options, on both sides of a subcommand. The script is the first of the rest. */
export function parseInterpreter({ program, args }: Command): ParsedArguments {
  const name = programName(program);
  const takesValue = name === 'deno' ? takesDenoValue : takesNodeValue;
  const { rest } = parseOptions(args, takesValue);
  const hasSubcommand = !name.startsWith('node') && oneOf('run watch serve x')(rest[0] ?? '');
  return parseOptions(hasSubcommand ? args.toSpliced(-rest.length, 1) : args, takesValue);
}
