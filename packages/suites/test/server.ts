import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect } from '@mcpward/client-probe';
import {
  asObject,
  type Connection,
  type Finding,
  type JsonObject,
  type Tool,
} from '@mcpward/model';
import { collectOnce, readOnlyGate, runRule } from '@mcpward/model/internal';
import { onTestFinished } from 'vitest';
import {
  collectCaseRuns,
  collectTimings,
  suitesPlugin,
  type LatencySettings,
  type Suite,
  type SuiteOptions,
} from '../src';

/** Gives the members of a JSON-RPC response, or nothing to leave the call unanswered. */
type Respond = (args: JsonObject, call: number) => JsonObject | undefined;

export type TestTool = Partial<Tool> & { respond: Respond };

export const text = (value: string): JsonObject => ({
  result: { content: [{ type: 'text', text: value }] },
});
export const structured = (structuredContent: unknown): JsonObject => ({
  result: { content: [], structuredContent },
});
export const toolError = (value: string): JsonObject => ({
  result: { content: [{ type: 'text', text: value }], isError: true },
});
export const protocolError = (code: number): JsonObject => ({ error: { code, message: 'No.' } });

/** Connects to a server that answers exactly as told, and logs the calls that it gets. */
export async function serve(
  tools: Record<string, TestTool>,
): Promise<{ connection: Connection; calls: JsonObject[] }> {
  const calls: JsonObject[] = [];
  const definitions = Object.entries(tools).map(([name, { respond, ...rest }]) => ({
    name,
    inputSchema: { type: 'object' },
    ...rest,
  }));
  function answer(method: unknown, params: JsonObject): JsonObject | undefined {
    if (method === 'tools/list') return { result: { tools: definitions } };
    if (method === 'initialize') {
      const serverInfo = { name: 'test', version: '1' };
      return { result: { protocolVersion: '2025-11-25', capabilities: { tools: {} }, serverInfo } };
    }
    if (method !== 'tools/call') return protocolError(-32601);
    const tool = tools[String(params.name)];
    const earlier = calls.filter(({ name }) => name === params.name).length;
    calls.push({ name: params.name, arguments: params.arguments });
    return tool ? tool.respond(asObject(params.arguments), earlier) : protocolError(-32602);
  }
  const transport = {
    onmessage: undefined as ((message: unknown) => void) | undefined,
    start: () => Promise.resolve(),
    close: () => Promise.resolve(),
    send({ id, method, params }: JsonObject): Promise<void> {
      const response = id !== undefined && answer(method, asObject(params));
      if (response) setImmediate(() => transport.onmessage?.({ jsonrpc: '2.0', id, ...response }));
      return Promise.resolve();
    },
  };
  return { connection: await open(transport), calls };
}

export async function open(target: Parameters<typeof connect>[0]): Promise<Connection> {
  const connection = await connect(target, { timeouts: { settleMs: 0 } });
  onTestFinished(() => connection.close());
  return connection;
}

type Settings = SuiteOptions &
  LatencySettings & { suites?: Suite[]; onProgress?: (text: string) => void };

/** Runs the rules of one family as the CLI does: one at a time, on facts that are collected once. */
export async function runFamily(
  family: string,
  connection: Connection,
  { suites = [], onProgress, ...options }: Settings,
): Promise<Finding[]> {
  const contract = await connection.capture();
  const live = { contract, connection, whyNotCallable: readOnlyGate(contract) };
  const caseRuns = collectOnce(() => collectCaseRuns(live, suites, options));
  const timings = collectOnce(() => collectTimings(live, options, onProgress));
  const findings: Finding[] = [];
  for (const rule of suitesPlugin.rules.filter(({ id }) => id.startsWith(`${family}/`))) {
    findings.push(...(await runRule(rule, { contract, caseRuns, timings })));
  }
  return findings;
}

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'mcpward-suites-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
