import { createHash } from 'node:crypto';
import {
  groupBy,
  plural,
  type Location,
  type Report,
  type Result,
  type RuleInfo,
} from '@mcpward/model';
import type * as Sarif from 'sarif';
import { inertJson, reveal } from './text/inert';
import { detailsOf } from './view/details';
import { headlineOf, plainText } from './view/plain';
import { isFinding, riskiestFirst } from './view/results';

export interface SarifOptions {
  /** Keeps this upload apart from others for the same commit, such as those of other shards. */
  category?: string;
  /** The file that a result with no place of its own points at. GitHub refuses a result without one. */
  fallbackFile?: string;
}

/** What GitHub code scanning accepts. The text of all messages keeps a file within its 10 MB. */
const limits = {
  results: 25_000,
  ruleName: 255,
  description: 1024,
  message: 4000,
  allMessages: 8_000_000,
};

const resultLevels = {
  error: 'error',
  fail: 'error',
  warn: 'warning',
  pass: 'note',
  skip: 'note',
} as const;
const ruleLevels = { error: 'error', warning: 'warning', info: 'note' } as const;
/** GitHub reads these scores as high, medium and low. */
const securitySeverities = { error: '8.0', warning: '5.0', info: '2.0' };

/** SARIF 2.1.0 for GitHub code scanning: all but the passes and skips, riskiest first. */
export function formatSarif(report: Report, { category, fallbackFile }: SarifOptions = {}): string {
  const findings = riskiestFirst(report.results.filter(isFinding));
  const kept = findings.slice(0, limits.results);
  const known = new Map(report.rules.map((rule) => [rule.id, rule]));
  const rules = [...groupBy(kept, ({ id }) => id)].map(([id, [{ severity, owasp }]]) =>
    toRule(known.get(id) ?? { id, severity, owasp, summary: id, help: id }),
  );
  const log: Sarif.Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'mcpward', version: report.version, rules } },
        ...(category && { automationDetails: { id: category.replace(/\/?$/, '/') } }),
        invocations: [
          {
            executionSuccessful: isUsable(report.results),
            toolExecutionNotifications: notificationsOf(kept, findings.length - kept.length),
          },
        ],
        results: toResults(kept, fallbackFile),
      },
    ],
  };
  return `${inertJson(log, 2)}\n`;
}

function ruleIdOf(id: string): string {
  return id.replaceAll('/', '-');
}

function toRule({ id, severity, summary, help, owasp }: RuleInfo): Sarif.ReportingDescriptor {
  const [family = id] = id.split('/');
  const isSecurity = family === 'security' || owasp !== undefined;
  const tags = ['mcp', family, isSecurity && 'security', owasp && `external/owasp/${owasp}`];
  return {
    id: ruleIdOf(id),
    name: id.slice(0, limits.ruleName),
    shortDescription: { text: (summary || id).slice(0, limits.description) },
    fullDescription: { text: (help || id).slice(0, limits.description) },
    help: { text: help || id },
    defaultConfiguration: { level: ruleLevels[severity] },
    properties: {
      tags: [...new Set(tags.filter((tag) => typeof tag === 'string'))],
      ...(isSecurity && { 'security-severity': securitySeverities[severity] }),
    },
  };
}

/**
 * GitHub drops every result of an unsuccessful run, so a server that could not be checked is only an
 * error among the results of the others. A run for each would not do: a file may hold only 20.
 */
function isUsable(results: readonly Result[]): boolean {
  const serversWith = (...statuses: Result['status'][]): string[] => [
    ...new Set(
      results.filter(({ status }) => statuses.includes(status)).map(({ server }) => server),
    ),
  ];
  const [unchecked, checked] = [serversWith('error'), serversWith('pass', 'warn', 'fail')];
  return (
    unchecked.length === 0 ||
    checked.some((one) => one !== '' && unchecked.some((other) => other !== one))
  );
}

function notificationsOf(results: readonly Result[], leftOut: number): Sarif.Notification[] {
  const errors = results.filter(({ status }) => status === 'error');
  const notifications = errors.map((result): Sarif.Notification => ({
    level: 'error',
    message: toMessage(plainText(headlineOf(result), [], limits.allMessages / limits.results)),
  }));
  if (leftOut > 0) {
    const text = `Left out the ${plural(leftOut, 'result')} of least risk, to stay within GitHub's limit.`;
    notifications.push({ level: 'warning', message: { text } });
  }
  return notifications;
}

function toResults(results: readonly Result[], fallbackFile?: string): Sarif.Result[] {
  const longest = Math.min(limits.message, Math.floor(limits.allMessages / results.length));
  const seen = new Map<string, number>();
  return results.map((result) => {
    const hash = fingerprintOf(result);
    const occurrence = (seen.get(hash) ?? 0) + 1;
    seen.set(hash, occurrence);
    const location = result.location ?? (fallbackFile && { file: fallbackFile });
    return {
      ruleId: ruleIdOf(result.id),
      level: resultLevels[result.status],
      message: toMessage(plainText(headlineOf(result), detailsOf(result), longest)),
      ...(location && { locations: [toLocation(location)] }),
      partialFingerprints: { primaryLocationLineHash: `${hash}:${occurrence}` },
    };
  });
}

/** Leaves out lines, wording and the server's own name, which can all change while the fault stays. */
function fingerprintOf({
  server,
  id,
  subject: { kind, name },
  pointer,
  case: caseName,
}: Result): string {
  const identity = [server, id, kind, kind === 'server' ? '' : name, pointer, caseName];
  return createHash('sha256').update(JSON.stringify(identity)).digest('hex').slice(0, 16);
}

/** Even in plain SARIF text, `[a](b)` is a link and `{0}` a placeholder. */
function toMessage(text: string): Sarif.Message {
  return { text: text.replaceAll('](', ']\\(').replace(/[{}]/g, '$&$&') };
}

function toLocation(location: Location): Sarif.Location {
  const { file, line = 1, column = 1, endLine = line, endColumn = column + 1 } = location;
  const uri = reveal(file).split(/[\\/]/).map(encodeURIComponent).join('/');
  return {
    physicalLocation: {
      artifactLocation: { uri },
      region: { startLine: line, startColumn: column, endLine, endColumn },
    },
  };
}
