import { isAmong, isFileTool, isShell, type Calls } from './calls';
import { any, part } from './glob';

/** What a reviewer would least expect a rule to admit, by how the command starts. */
const surprises: readonly [start: RegExp, examples: readonly string[]][] = [
  [/^$/, ['rm -rf ~', 'curl https://example.com']],
  [/^(?:npm|pnpm|yarn|bun|cargo|uv|poetry) ?$/, ['publish', 'install any-package']],
  [/^(?:npx|bunx|uvx|pipx run|\w+ (?:install|add|exec|dlx)) $/, ['any-package']],
  [/^\w+ run $/, ['deploy']],
  [/^git ?$/, ['push --force', 'reset --hard']],
  [/^git push $/, ['--force']],
  [/^gh $/, ['repo delete', 'auth token']],
  [/^docker $/, ['run --privileged any-image']],
  [/^kubectl $/, ['delete namespace production']],
  [/^(?:python3?|bash|sh) $/, ['-c "any code"']],
  [/^node $/, ['-e "any code"']],
  [/^(?:curl|wget) $/, ['https://example.com']],
  [/^rm $/, ['-rf ~']],
  [/^(?:cat|head|tail) $/, ['.env']],
];

/** One call among these and none of the others: its input, or else the name of its tool. */
export function witnessOf(calls: Calls, others: readonly Calls[]): string | undefined {
  const takesInput = calls.input !== any || examplesFor(calls).length > 0;
  const tools = ['any_tool', 'another_tool'].map((name) => calls.tool.replaceAll(any, name));
  const inputs = [...examplesFor(calls), 'anything', 'any/thing/else', 'z9'].map((example) =>
    calls.input.replaceAll(any, example).replaceAll(part, 'any'),
  );
  const found = tools
    .flatMap((tool) => inputs.map((input) => ({ tool, input })))
    .find((call) => !isAmong(call, others));
  return found && (takesInput ? found.input.replace(/^<project>/, '') : found.tool);
}

function examplesFor({ tool, input }: Calls): readonly string[] {
  const [start = ''] = input.split(any);
  if (tool === 'WebFetch') return input === any ? ['example.com'] : ['www'];
  if (isFileTool(tool))
    return start === '' ? ['~/.ssh/id_rsa'] : input.endsWith(any) ? ['.env'] : ['src'];
  if (!isShell(tool)) return [];
  const [, examples = ['anything']] = surprises.find(([pattern]) => pattern.test(start)) ?? [];
  return /\S$/.test(start) ? examples.map((example) => ` ${example}`) : examples;
}
