import {
  entriesOf,
  isObject,
  McpwardError,
  messageOf,
  suggest,
  type Contract,
  type Finding,
  type JsonObject,
} from '@mcpward/model';
import { parseJson } from '@mcpward/model/internal';
import { formatAnswer } from '@mcpward/reporters/internal';
import { maskMembers } from '@mcpward/secrets';
import { callTool, judgeOutput, type Answer } from '@mcpward/suites/internal';
import { loadProject, type ProjectOptions } from '../project';
import type { ReportOptions } from '../report/destinations';
import { printDocument, wantsJson } from '../report/document';
import { tellProblems } from '../report/failure';
import { loadRoster, onlyServer } from '../servers/roster';
import { visitServers, type VisitOptions } from '../servers/visit';

/** Makes one call, and prints the result, the layer that answered and the time. */
export async function call(
  tool: string,
  json: string | undefined,
  options: ProjectOptions & VisitOptions & ReportOptions,
): Promise<number> {
  wantsJson('call', options);
  const args = parseArguments(json ?? '{}');
  const project = await loadProject(options);
  const roster = await loadRoster(project);
  const [visit] = await visitServers(project, [onlyServer(roster)], {
    ...options,
    collect({ connection, showActivity }) {
      showActivity(`calling ${tool}`);
      return callTool(connection, tool, args);
    },
  });
  const { value, contract = {}, findings = [] } = visit ?? {};
  if (tellProblems([...roster.problems, ...findings], project.secrets) || !value) return 2;

  const answer = maskMembers(value, project.secrets);
  const { kind, message } = judgeAnswer(value, tool, contract) ?? { kind: 'pass', message: '' };
  const hints = kind === 'pass' ? [] : [project.secrets.mask(message)];
  await printDocument(options, {
    json: { ...answer, ...(hints.length > 0 && { problem: hints[0] }) },
    text: (style) => formatAnswer(answer, hints, style),
  });
  if (kind === 'error') return 2;
  return answer.layer === 'result' && kind !== 'fault' ? 0 : 1;
}

/** What the contract says of an answer, and the answer itself does not show. */
function judgeAnswer(
  answer: Answer,
  tool: string,
  contract: Contract,
): Pick<Finding, 'kind' | 'message'> | undefined {
  const tools = entriesOf(contract, 'tool');
  const listed = tools.find(({ subject }) => subject.name === tool);
  if (!listed) {
    const names = tools.map(({ subject }) => subject.name);
    return { kind: 'skip', message: `The server does not list "${tool}". ${suggest(tool, names)}` };
  }
  if (answer.layer === 'protocol-error' && answer.demand !== undefined) {
    const message = `This is ${answer.demand}. Declare it in \`client.capabilities\`, or write a case with \`answers\`.`;
    return { kind: 'error', message };
  }
  const { outputSchema } = listed.definition;
  if (answer.layer !== 'result' || !isObject(outputSchema)) return undefined;
  return judgeOutput(answer.result.structuredContent, outputSchema);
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
