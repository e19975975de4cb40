import { groupBy, listOf, plural, type Finding, type Flow, type FlowTool } from '@mcpward/model';
import { flowRoles } from '@mcpward/model/internal';
import { roles, type Path } from './paths';

const mostDenied = 100;

/** The evidence of a finding, and how to break its paths. */
export function describeFlow(path: Path, flow: Flow): Pick<Finding, 'paths' | 'flow' | 'remedy'> {
  const steps = roles.map((role) => {
    const { server, tool } = path[role];
    return { server, tool, role: flowRoles[role] };
  });
  const cut = flow[flow.cut];
  const rest = cut.length - mostDenied;
  const more = rest > 0 ? `, and ${rest} more that the JSON report has under \`flow\`` : '';
  const remedy = `To break every path, deny ${plural(cut.length, 'tool')}, so that none ${flowRoles[flow.cut]}: ${denials(cut.slice(0, mostDenied))}${more}. If a guess is wrong, correct it with \`labels\`.`;
  return { paths: [steps], flow, remedy };
}

function denials(tools: readonly FlowTool[]): string {
  const byServer = [...groupBy(tools, ({ server }) => server)].map(
    ([server, own]) => `\`deny: [${own.map(({ tool }) => inYaml(tool)).join(', ')}]\` on ${server}`,
  );
  return listOf(byServer, byServer.length);
}

function inYaml(name: string): string {
  const isPlain = /^[a-z_][\w.-]*$/i.test(name) && !/^(?:true|false|null)$/i.test(name);
  return isPlain ? name : JSON.stringify(name);
}
