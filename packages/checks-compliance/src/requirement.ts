import {
  asObject,
  contractLists,
  defineRule,
  isStateless,
  listOf,
  type Connection,
  type ConnectionRuleContext,
  type ContractList,
  type Finding,
  type McpwardError,
  type Revision,
  type Rule,
  type RuleContext,
  type RuleInfo,
  type Severity,
} from '@mcpward/model';
import { excerpt } from './evidence';
import {
  firstStatelessRevision,
  lastLegacyRevision,
  revisionFor,
  specificationOf,
  type Page,
} from './specification';

/** What the specification asks, and of which servers. */
interface Requirement extends Omit<RuleInfo, 'severity'>, Pick<Rule, 'optionsSchema'> {
  /** `unmarked` is stated without either keyword. */
  level: 'MUST' | 'SHOULD' | 'unmarked';
  /** Only where it does not follow from the level, as for what stock SDKs break. */
  severity?: Severity;
  page: Page;
  revisions?: { from?: Revision; to?: Revision };
}

interface LiveRequirement extends Requirement {
  transports?: readonly Connection['transport'][];
  /** The capability that the server must have declared. */
  capability?: string;
}

export const legacyOnly = { to: lastLegacyRevision } as const;
export const statelessOnly = { from: firstStatelessRevision } as const;

export interface Fault extends Partial<Finding> {
  message: string;
  /** What the server sent, which becomes the evidence. */
  sent?: unknown;
  /** Only where it is not the rule's own. */
  page?: Page;
}

interface Judge {
  revision: Revision;
  stateless: boolean;
  /** Reports with a link to the specification. The same fault again is left out. */
  fault: (fault: Fault) => void;
}

/** What probing one server has opened and learnt so far. Each saves the next probe seconds. */
interface Probing {
  /** Each second connection, or why there was none. They close with the first connection. */
  spares: (Connection | McpwardError)[];
  /** The server gives no answer to a method that it lacks. */
  ignoresMethods: boolean;
}

const startProbing = (): Probing => ({ spares: [], ignoresMethods: false });

export type ContractCheck = RuleContext & Judge;
export type LiveCheck = ConnectionRuleContext & Judge & { probing: Probing };

/** A rule for a requirement that the contract alone can show to be broken. */
export function contractRequirement(
  requirement: Requirement & { check: (context: ContractCheck) => void | Promise<void> },
): Rule {
  return defineRule({
    ...infoOf(requirement),
    check(context) {
      const revision = revisionFor(context.contract.protocolVersion);
      const exemption = revisionExemption(requirement, revision);
      if (exemption === undefined) {
        return requirement.check({ ...context, ...judge(requirement, revision, context) });
      }
      context.skip(exemption);
      return undefined;
    },
  });
}

/** A rule for a requirement that needs a live server. */
export function liveRequirement(
  requirement: LiveRequirement & { check: (context: LiveCheck) => void | Promise<void> },
): Rule {
  return defineRule({
    ...infoOf(requirement),
    needs: 'connection',
    async check(context) {
      const revision = revisionFor(context.connection.protocolVersion);
      const exemption =
        revisionExemption(requirement, revision) ?? serverExemption(requirement, context);
      if (exemption !== undefined) return context.skip(exemption);
      const probing = context.derive(startProbing);
      await requirement.check({ ...context, ...judge(requirement, revision, context), probing });
    },
  });
}

export function declares({ contract }: RuleContext, capability: string): boolean {
  return Boolean(asObject(contract.capabilities)[capability]);
}

export function declaredLists(context: RuleContext): ContractList[] {
  return contractLists.filter(({ capability }) => declares(context, capability));
}

function infoOf(requirement: Requirement): Omit<Rule, 'needs' | 'check'> {
  const { id, level, severity, summary, help, owasp, optionsSchema } = requirement;
  const byLevel = level === 'MUST' ? 'error' : 'warning';
  return {
    id,
    severity: severity ?? byLevel,
    summary,
    help,
    optionsSchema,
    ...(owasp && { owasp }),
  };
}

function revisionExemption({ revisions }: Requirement, revision: Revision): string | undefined {
  const { from = revision, to = revision } = revisions ?? {};
  return from <= revision && revision <= to ? undefined : `Not required in revision ${revision}.`;
}

function serverExemption(
  { transports, capability }: LiveRequirement,
  context: ConnectionRuleContext,
): string | undefined {
  if (transports && !transports.includes(context.connection.transport)) {
    return `Applies only over ${listOf(transports)}.`;
  }
  if (capability !== undefined && !declares(context, capability)) {
    return `The server does not declare the ${capability} capability.`;
  }
  return undefined;
}

function judge(requirement: Requirement, revision: Revision, { report }: RuleContext): Judge {
  const reported = new Set<string>();
  return {
    revision,
    stateless: isStateless(revision),
    fault({ sent, page = requirement.page, ...finding }) {
      const key = JSON.stringify([finding.message, finding.subject, finding.pointer]);
      if (reported.has(key)) return;
      reported.add(key);
      report({
        specification: specificationOf(revision, page),
        ...(sent !== undefined && { evidence: excerpt(sent) }),
        ...finding,
      });
    },
  };
}
