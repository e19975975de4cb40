import { groupBy, type Report, type Result } from '@mcpward/model';
import type { ReportedServer } from '@mcpward/model/internal';
import { reveal } from '../text/inert';
import { inReadingOrder } from './results';

/** Each server that has results, in the order of the first of them to read. */
export function resultsByServer({ servers, results }: Report): [ReportedServer, Result[]][] {
  const known = new Map(servers.map((server) => [server.id, server]));
  const groups = groupBy(inReadingOrder(results), ({ server }) => server);
  return [...groups].map(([id, members]) => [known.get(id) ?? { id }, members]);
}

/** Such as `notes-server 1.2.0, MCP 2025-11-25`. */
export function describeServer({ name, version, protocolVersion }: ReportedServer): string {
  const product = [name, version].filter(Boolean).join(' ');
  return reveal([product, protocolVersion && `MCP ${protocolVersion}`].filter(Boolean).join(', '));
}
