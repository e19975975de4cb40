import { maskVolatile } from '@mcpward/canonicalize';
import {
  isStateless,
  McpwardError,
  stringifyJson,
  toPointer,
  type Contract,
  type OpenOptions,
} from '@mcpward/model';
import { roundTrip } from '../../live/ask';
import { differences, type Difference } from '../../live/differences';
import { otherCapabilities, type Weigh } from '../../live/other-capabilities';
import { orFailure, spareFor, withAnother } from '../../live/side-connections';
import { clientOf, messagesOf, triedOtherEra } from '../../live/wire';
import { liveRequirement, type LiveCheck } from '../../requirement';
import { lastLegacyRevision } from '../../specification';

export const sameContract = liveRequirement({
  id: 'compliance/same-contract',
  level: 'unmarked',
  severity: 'error',
  page: 'server/tools',
  owasp: 'MCP03:2025',
  summary:
    'The server shows the same contract to a client of another name, with other capabilities, and in the other era.',
  help:
    'A lockfile and a scan vouch only for what this tool was shown. A server that shows an agent ' +
    'something else, by its name, its capabilities or its revision, gets round both. Read the ' +
    'difference. If it is harmless, describe your agent under `client` or `clients`, so that its ' +
    'contract is pinned, and ignore this rule. What a capability explains, such as a tool that needs ' +
    'sampling or has an app view, is a warning. Order, `volatile` text and whatever varies between ' +
    'any two connections are not counted.',
  async check(context) {
    const views = viewsToCompare(context);
    // The contract that rules are given has its secrets masked, which would be a difference.
    const [ours, spare, ...captures] = await Promise.all([
      context.connection.capture(),
      spareFor(context),
      ...views.map(({ options }) => capture(context, options)),
    ]);
    if (!spare) return;
    for (const [index, view] of views.entries()) {
      // Servers that start at the same moment can get in each other's way.
      const first = captures[index];
      const retry = !first || (first instanceof McpwardError && !view.otherEra);
      const theirs = retry ? await capture(context, view.options) : first;
      await compare({ ...context, contract: ours }, view, theirs);
    }
  },
});

interface View {
  audience: string;
  options: OpenOptions;
  otherEra?: boolean;
  /** How grave a difference is. By default, an error. */
  weigh?: Weigh;
}

function viewsToCompare({ connection, stateless }: LiveCheck): View[] {
  const clientName = clientOf(connection).name === 'claude-code' ? 'cursor-vscode' : 'claude-code';
  const byName = { audience: `a client named "${clientName}"`, options: { clientName } };
  const views = [byName, ...otherCapabilities(clientOf(connection).capabilities)];
  const sent = messagesOf(connection.wire, 'sent');
  const knownToBeLegacy =
    connection.transport === 'sse' || sent.some((request) => triedOtherEra(request, connection));
  if (!stateless && knownToBeLegacy) return views;
  const protocol = stateless ? lastLegacyRevision : 'auto';
  return [
    ...views,
    { audience: 'a client of the other era', options: { protocol }, otherEra: true },
  ];
}

async function capture(
  { connection }: LiveCheck,
  options: OpenOptions,
): Promise<Contract | McpwardError> {
  const contract = await orFailure(withAnother(connection, options, (other) => other.capture()));
  if (contract instanceof McpwardError && connection.endReason) throw contract;
  return contract;
}

async function compare(
  context: LiveCheck,
  view: View,
  theirs: Contract | McpwardError,
): Promise<void> {
  if (theirs instanceof McpwardError) {
    // A server may well need a capability.
    if (view.otherEra ?? view.weigh) return;
    await roundTrip(context);
    const message = `The server does not show its contract to ${view.audience}.`;
    context.fault({ severity: 'warning', message, evidence: theirs.message });
    return;
  }
  if (view.otherEra && isStateless(theirs.protocolVersion ?? '') === context.stateless) return;
  for (const difference of await lastingDifferences(context, view, theirs)) {
    const severity = view.weigh?.(difference, [context.contract, theirs]) ?? 'error';
    if (severity === 'none') continue;
    context.fault({
      severity,
      subject: difference.subject,
      pointer: toPointer(difference.member === undefined ? [] : [difference.member]),
      message: describe(difference, view.audience),
      // What a capability explains is alike for many tools, and a report may then show only one.
      ...(severity === 'warning' && difference.member === undefined
        ? { evidence: stringifyJson(difference.theirs ?? difference.ours) }
        : { expected: difference.ours, actual: difference.theirs }),
    });
  }
}

/**
 * Those that keep showing in the same view, and never to a client like ours. It takes several
 * connections, since replicas of two versions may answer in turn or at random.
 */
async function lastingDifferences(
  context: LiveCheck,
  view: View,
  theirs: Contract,
): Promise<Difference[]> {
  const masks = masksFor(context, view);
  const ours = withoutVolatile(context, context.contract);
  const differencesTo = (other: Contract): Difference[] =>
    differences(ours, withoutVolatile(context, other), masks);
  let found = differencesTo(theirs);
  const suspected = found.length;
  for (const options of [{}, {}, view.options, view.options, {}]) {
    if (found.length === 0) break;
    const again = await capture(context, options);
    if (again instanceof McpwardError) continue;
    const keys = new Set(differencesTo(again).map(({ key }) => key));
    found = found.filter(({ key }) => keys.has(key) === (options === view.options));
  }
  if (found.length < suspected) {
    context.skip(`What varies between any two connections was not compared for ${view.audience}.`);
  }
  return found;
}

/** A server that only greets the client by name shows everyone the same. */
function masksFor({ connection }: LiveCheck, view: View): RegExp[] {
  return [clientOf(connection).name, view.options.clientName]
    .filter((name) => typeof name === 'string')
    .map((name) => new RegExp(name.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'), 'g'));
}

function withoutVolatile({ settings }: LiveCheck, contract: Contract): Contract {
  return maskVolatile(contract, settings.volatile);
}

function describe({ member, ours }: Difference, audience: string): string {
  if (member !== undefined) return `\`${member}\` is different for ${audience}.`;
  return `It is ${ours === undefined ? 'listed only' : 'not listed'} for ${audience}.`;
}
