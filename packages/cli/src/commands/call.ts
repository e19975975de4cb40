import { styleText } from 'node:util';
import {
  asArray,
  asObject,
  entriesOf,
  isObject,
  McpwardError,
  messageOf,
  type Contract,
  type JsonObject,
} from '@mcpward/model';
import { parseJson } from '@mcpward/model/internal';
import { inertJson, inertLines } from '@mcpward/reporters/internal/terminal';
import { maskMembers } from '@mcpward/secrets';
import { callTool, judgeOutput, type Answer } from '@mcpward/suites/internal';
import { loadProject, onlyServer, type ProjectOptions } from '../project';
import type { ReportOptions } from '../report/destinations';
import { printDocument, wantsJson } from '../report/document';
import { tellProblems } from '../report/failure';
import { visitServers, type VisitOptions } from '../servers/visit';
import { suggest } from '../suggest';
import type { Style } from '../terminal/output';

const headlines: Record<Answer['layer'], string> = {
  result: '✓ Result',
  'tool-error': '✗ Tool error (a result with isError)',
  'protocol-error': '✗ Protocol error (a JSON-RPC error)',
  'input-required': '✗ The server asks for input',
  malformed: '✗ Malformed reply',
};

/** Makes one call, and prints the result, the layer that answered and the time. */
export async function call(
  tool: string,
  json: string | undefined,
  options: ProjectOptions & VisitOptions & ReportOptions,
): Promise<number> {
  wantsJson('call', options);
  const args = parseArguments(json ?? '{}');
  const project = await loadProject(options);
  onlyServer(project);
  const visits = await visitServers(project, options, ({ connection, showActivity }) => {
    showActivity(`calling ${tool}`);
    return callTool(connection, tool, args);
  });
  const [{ value, contract = {} } = {}] = visits;
  if (tellProblems(project, visits) || !value) return 2;

  const answer = maskMembers(value, project.secrets);
  const hints = project.secrets.mask(hintsOn(value, tool, contract));
  await printDocument(options, {
    json: answer,
    text: (style) =>
      `${headline(answer, style)}\n${inertLines([...bodyOf(answer), ...hints].join('\n'))}\n`,
  });
  return answer.layer === 'result' ? 0 : 1;
}

/** What the contract says of an answer, and the answer itself does not show. */
function hintsOn(answer: Answer, tool: string, contract: Contract): string[] {
  const tools = entriesOf(contract, 'tool');
  const listed = tools.find(({ subject }) => subject.name === tool);
  if (!listed) {
    const names = tools.map(({ subject }) => subject.name);
    return [`The server does not list "${tool}". ${suggest(tool, names)}`];
  }
  const { outputSchema } = listed.definition;
  if (answer.layer !== 'result' || !isObject(outputSchema)) return [];
  const { kind, message } = judgeOutput(answer.result.structuredContent, outputSchema);
  return kind === 'pass' ? [] : [message];
}

function parseArguments(json: string): JsonObject {
  const remedy = `Give an object in single quotes, such as '{"path": "notes.txt"}'.`;
  let args: unknown;
  try {
    args = parseJson(json);
  } catch (error) {
    throw new McpwardError(`The arguments are not JSON: ${messageOf(error)}`, { remedy });
  }
  if (!isObject(args)) throw new McpwardError('The arguments are not a JSON object.', { remedy });
  return args;
}

function headline({ layer, durationMs }: Answer, { color }: Style): string {
  const text = `${headlines[layer]} in ${durationMs.toFixed(1)} ms`;
  return color
    ? styleText(layer === 'result' ? 'green' : 'red', text, { validateStream: false })
    : text;
}

function bodyOf(answer: Answer): string[] {
  if (answer.layer === 'protocol-error') return [inertJson(answer.error, 2)];
  if (answer.layer === 'malformed') return [answer.reason, answer.text];
  if (answer.layer === 'input-required') return [inertJson(answer.result, 2)];
  const { content, structuredContent } = asObject(answer.result);
  return [
    ...asArray(content).map(describeBlock),
    ...(structuredContent === undefined
      ? []
      : [`structuredContent: ${inertJson(structuredContent, 2)}`]),
  ];
}

function describeBlock(block: unknown): string {
  const { type, text, data, mimeType } = asObject(block);
  if (typeof text === 'string') return text;
  if (typeof data !== 'string') return inertJson(block, 2);
  return `[${String(type)}: ${String(mimeType)}, ${Buffer.byteLength(data, 'base64')} bytes]`;
}
