import {
  asArray,
  asObject,
  contractLists,
  effectiveHint,
  entriesOf,
  plural,
  serverSubject,
  type Contract,
  type Entry,
  type JsonObject,
} from '@mcpward/model';
import { inertJson, reveal, revealLines } from '../text/inert';
import { indent, paragraph, print, span, type Line, type Span } from '../text/lines';
import { quoted } from '../view/detail-lines';
import { kindNames } from '../view/results';
import { usableWidth, type ConsoleOptions } from './options';

/** What a server offers, for a person to read. `verbose` adds each definition as it was sent. */
export function formatContract(contract: Contract, options: ConsoleOptions = {}): string {
  const width = usableWidth(options);
  const blocks = [serverLines(contract, width)];
  for (const { kind } of contractLists) {
    const entries = entriesOf(contract, kind);
    if (entries.length === 0 && kind !== 'tool') continue;
    blocks.push([[span('▌ ', 'code'), span(plural(entries.length, kindNames[kind]), 'strong')]]);
    for (const entry of entries)
      blocks.push(indent(entryLines(entry, width - 2, options.verbose), 2));
  }
  return `${blocks.map((block) => print(block, options.color)).join('\n\n')}\n`;
}

function serverLines(contract: Contract, width: number): Line[] {
  const { protocolVersion, serverInfo, capabilities, instructions } = contract;
  const about = [
    textOf(asObject(serverInfo).version),
    protocolVersion && `MCP ${textOf(protocolVersion)}`,
  ];
  const declared = reveal(Object.keys(asObject(capabilities)).join(', '));
  const body = [
    ...(declared ? [[span('capabilities: ', 'muted'), span(declared)]] : []),
    ...(instructions ? [[span('instructions:', 'muted')], ...prose(instructions, width - 2)] : []),
  ];
  const name = span(reveal(serverSubject(contract).name), 'strong');
  const heading = [
    span('▌ ', 'code'),
    name,
    span(`  ${reveal(about.filter(Boolean).join(', '))}`, 'muted'),
  ];
  return [heading, ...indent(body, 2)];
}

function entryLines({ subject, definition }: Entry, width: number, verbose = false): Line[] {
  const title = textOf(definition.title ?? asObject(definition.annotations).title);
  const heading = [
    span(reveal(subject.name), 'strong'),
    span(title && `  ${reveal(title)}`, 'muted'),
  ];
  if (subject.kind === 'tool') heading.push(span('  '), effectOf(definition));
  const parameters =
    subject.kind === 'prompt' ? argumentsOf(definition) : parametersOf(definition.inputSchema);
  const results = parametersOf(definition.outputSchema).map(({ name }) => name);
  const body = [
    ...prose(definition.description, width - 2),
    ...parameters.flatMap((parameter) => parameterLines(parameter, width - 2)),
    ...(results.length > 0 ? [[span('returns: ', 'muted'), span(reveal(results.join(', ')))]] : []),
    ...(verbose ? quoted([span(inertJson(definition, 2), 'muted')]) : []),
  ];
  return [heading, ...indent(body, 2)];
}

function effectOf(tool: JsonObject): Span {
  if (effectiveHint(tool, 'readOnlyHint')) return span('[read-only]', 'good');
  if (!effectiveHint(tool, 'destructiveHint')) return span('[writes]', 'caution');
  const isDeclared = asObject(tool.annotations).destructiveHint === true;
  return isDeclared ? span('[destructive]', 'bad') : span('[may be destructive]', 'caution');
}

interface Parameter {
  name: string;
  type: string;
  isRequired: boolean;
  description: string;
}

function parametersOf(schema: unknown): Parameter[] {
  const { properties, required } = asObject(schema);
  const requiredNames = new Set(asArray(required));
  return Object.entries(asObject(properties)).map(([name, property]) => ({
    name,
    type: typeOf(property),
    isRequired: requiredNames.has(name),
    description: textOf(asObject(property).description),
  }));
}

function argumentsOf(prompt: JsonObject): Parameter[] {
  return asArray(prompt.arguments)
    .map(asObject)
    .map(({ name, required, description }) => ({
      name: textOf(name),
      type: 'string',
      isRequired: required === true,
      description: textOf(description),
    }));
}

/** A schema's outline in the manner of TypeScript. */
function typeOf(schema: unknown): string {
  const { type, items, anyOf, oneOf, $ref, enum: values, const: value } = asObject(schema);
  if (value !== undefined) return inertJson(value);
  if (Array.isArray(values)) return values.map((member) => inertJson(member)).join(' | ');
  if (type === 'array') return typeOf(items).replace(/^.* \| .*$/, '($&)') + '[]';
  if (type !== undefined) return [type].flat().map(textOf).join(' | ');
  if (typeof $ref === 'string') return $ref.slice($ref.lastIndexOf('/') + 1);
  return (
    asArray(anyOf ?? oneOf)
      .map(typeOf)
      .join(' | ') || 'any'
  );
}

function parameterLines({ name, type, isRequired, description }: Parameter, width: number): Line[] {
  const spans = [
    span(reveal(isRequired ? name : `${name}?`), 'code'),
    span(`: ${reveal(type)}`),
    span(description && `  ${revealLines(description)}`, 'muted'),
  ];
  return paragraph(spans, { first: span('· ', 'muted'), rest: span('  │ ', 'muted') }, width);
}

function prose(value: unknown, width: number): Line[] {
  const text = revealLines(textOf(value)).trim();
  return text ? quoted([span(text)], width) : [];
}

/** A field that should be a string, whatever the server put there. */
function textOf(value: unknown): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'string' ? value : inertJson(value);
}
