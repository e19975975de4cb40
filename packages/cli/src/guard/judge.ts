import { isDeepStrictEqual } from 'node:util';
import { createRuler, offeredPin, serverDependency, toWithhold } from '@mcpward/gate/internal';
import type { GuardClient, GuardOptions } from '@mcpward/guard';
import type { Operator } from '@mcpward/guard/internal';
import {
  stringifyJson,
  usualExtensions,
  type Rule,
  type Snapshot,
  type Subject,
} from '@mcpward/model';
import { MaskedContract, restatePin } from '@mcpward/secrets';
import { evidenceOf, verdictOf, withSettings } from '../gate';
import { buildReport } from '../report/build-report';
import type { ServerCode } from '../servers/admit';
import type { Launch } from '../servers/launch';
import type { Server } from '../servers/server';
import type { Pin, Pins } from './pins';

interface Guarded {
  pins: Pins;
  launch: Launch;
  /** As it was read before the start, since files that change later are not the code that runs. */
  code: ServerCode;
  rules: readonly Rule[];
  operator: Operator;
}

/** The gate's judge, for a server with secrets and an identity. It shows the operator each verdict. */
export function createJudge({
  launch,
  code,
  rules,
  pins,
  operator,
}: Guarded): GuardOptions['judge'] {
  // What a server has proved of one pin says nothing of the next.
  let ruler:
    (Pick<Pin, 'pinned' | 'server'> & { rule: ReturnType<typeof createRuler> }) | undefined;

  return async (sent, client) => {
    await pins.refresh().catch((error: unknown) => operator.keptPin(error));
    const { project, server, name, pinned: whole, peers } = pins.for(client);
    if (ruler?.pinned !== whole || ruler.server !== server)
      ruler = { pinned: whole, server, rule: createRuler(server.settings) };
    const { rule } = ruler;
    const pinned = offeredPin(whole, sent, client);
    // The client chooses the revision, so another one is no change by the server.
    const { protocolVersion } = pinned.contract;
    const masked = new MaskedContract({ ...sent, protocolVersion }, launch.secrets);
    masked.requireMaskable(pinned.contract);
    const live = {
      contract: masked.stored,
      identity: code.facts.identity,
      inspections: code.inspections,
    };
    const { outputShapes, ...restated } = restatePin(pinned, masked, live.identity);
    const facts = { ...code.facts, contract: masked.checked };
    const dependency = serverDependency(name, { pinned, restated, live, facts });
    // Each check has the whole of `timeouts.run_ms`.
    const timed = withSettings({ ...project, startedAt: performance.now() }, server, dependency);
    const evidence = await evidenceOf(project, [timed], { rules, peers });
    const verdict = verdictOf(project, evidence, {});

    const mayDependOnClient = evidence.findings.some(
      ({ change }) => change && change.class !== 'metadata_changed',
    );
    const clientKey =
      mayDependOnClient && name === server.name ? clientSetting(client, server, pinned) : undefined;
    const report = await buildReport(
      project,
      { ...verdict, reviewId: undefined },
      {
        command: 'guard',
        checked: [{ server: { ...server, name }, contract: live.contract }],
        nextSteps: nextSteps(clientKey),
      },
    );
    const ruling = rule({
      pinned: restated,
      live,
      results: report.results,
      withheld: toWithhold(verdict.failing, evidence),
      restate: (earlier) => masked.restate(earlier),
    });
    operator.compared(report);
    const asSent = (subject: Subject): Subject => ({
      ...subject,
      name: masked.original(subject.name),
    });
    return {
      fails: ruling.fails,
      withhold: ruling.withhold.map(asSent),
      denied: ruling.denied.map(asSent),
      pinned: masked.serve(ruling.pinned),
      remedy:
        clientKey &&
        'Ask the user to run `mcpward diff`. If that shows no change, they should pin the server for this client, with `clients:` in mcpward.yaml.',
    };
  };
}

function nextSteps(clientKey?: string): string[] {
  const review =
    'Review this with `mcpward diff`, and pin it with `mcpward baseline`. Only new code needs a restart.';
  if (!clientKey) return [review];
  return [
    review,
    `If \`diff\` shows less, the server offers this client another contract. Pin that one too, by giving the server \`${clientKey}\` in the config.`,
  ];
}

/** The `clients:` setting that would pin what this client is offered, unless the lock was made so already. */
function clientSetting(
  client: GuardClient,
  { settings }: Server,
  pinned: Snapshot,
): string | undefined {
  // Without `extensions` of its own, a pin is made by a client that declares the usual ones.
  const exact = { ...client, capabilities: { extensions: {}, ...client.capabilities } };
  const { name = 'mcpward', capabilities } = settings.client ?? {};
  const protocol = pinned.contract.protocolVersion;
  const asPinned = {
    name,
    protocol,
    capabilities: { extensions: usualExtensions, ...capabilities },
  };
  if (isDeepStrictEqual(exact, asPinned)) return undefined;
  const kind = (client.name ?? 'other').replace(/[^\w.-]+/g, '-');
  return `clients: ${stringifyJson({ [kind]: exact })}`;
}
