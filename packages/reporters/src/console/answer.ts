import { styleText } from 'node:util';
import { asArray, asObject } from '@mcpward/model';
import { inertJson, inertLines } from '../text/inert';
import type { ConsoleOptions } from './options';

/** What a server said to one call, by the layer that said it. */
type Answer = { durationMs: number } & (
  | { layer: 'result' | 'tool-error' | 'input-required'; result: unknown }
  | { layer: 'protocol-error'; error: unknown }
  | { layer: 'malformed' | 'lost-task'; reason: string; text: string }
);

const headlines: Record<Answer['layer'], string> = {
  result: '✓ Result',
  'tool-error': '✗ Tool error (a result with isError)',
  'protocol-error': '✗ Protocol error (a JSON-RPC error)',
  'input-required': '✗ The server asks for input',
  'lost-task': '✗ The task gave no result',
  malformed: '✗ Malformed reply',
};

/** The layer that answered and its time, then what it said, then each hint. */
export function formatAnswer(
  answer: Answer,
  hints: readonly string[],
  { color }: ConsoleOptions,
): string {
  const headline = `${headlines[answer.layer]} in ${answer.durationMs.toFixed(1)} ms`;
  const hue = answer.layer === 'result' ? 'green' : 'red';
  const shown = color ? styleText(hue, headline, { validateStream: false }) : headline;
  return `${shown}\n${inertLines([...bodyOf(answer), ...hints].join('\n'))}\n`;
}

function bodyOf(answer: Answer): string[] {
  if (answer.layer === 'protocol-error') return [inertJson(answer.error, 2)];
  if ('text' in answer) return [answer.reason, answer.text];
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
