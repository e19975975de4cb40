import {
  asArray,
  asObject,
  pinnedLists,
  entriesOf,
  manifestOf,
  plural,
  serverSubject,
  type Contract,
  type Entry,
} from '@mcpward/model';
import { pinnedView } from '@mcpward/model/internal';
import { inertJson, reveal, revealLines } from '../text/inert';
import { indent, paragraph, print, span, type Line, type Style } from '../text/lines';
import {
  argumentsOf,
  effectOf,
  fieldText,
  parametersOf,
  type Effect,
  type Parameter,
} from '../view/definition';
import { quoted } from '../view/detail-lines';
import { kindNames } from '../view/results';
import { usableWidth, type ConsoleOptions } from './options';

const effectStyles: Record<Effect, Style> = {
  'read-only': 'good',
  writes: 'caution',
  destructive: 'bad',
  'may be destructive': 'caution',
};

/** What a server offers, for a person to read. `verbose` adds each definition as it was sent. */
export function formatContract(contract: Contract, options: ConsoleOptions = {}): string {
  const width = usableWidth(options);
  const blocks = [serverLines(contract, width)];
  for (const { kind } of pinnedLists) {
    const entries = entriesOf(contract, kind);
    // A skill's files are shown under it.
    if (kind === 'file' || (entries.length === 0 && kind !== 'tool')) continue;
    blocks.push([[span('▌ ', 'code'), span(plural(entries.length, kindNames[kind]), 'strong')]]);
    for (const entry of entries)
      blocks.push(indent(entryLines(entry, width - 2, options.verbose), 2));
  }
  return `${blocks.map((block) => print(block, options.color)).join('\n\n')}\n`;
}

function serverLines(contract: Contract, width: number): Line[] {
  const { protocolVersion, serverInfo, capabilities, instructions } = contract;
  const about = [
    fieldText(asObject(serverInfo).version),
    protocolVersion && `MCP ${fieldText(protocolVersion)}`,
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
  const title = fieldText(definition.title ?? asObject(definition.annotations).title);
  const heading = [
    span(reveal(subject.name), 'strong'),
    span(title && `  ${reveal(title)}`, 'muted'),
  ];
  const effect = effectOf(definition);
  if (subject.kind === 'tool') heading.push(span('  '), span(`[${effect}]`, effectStyles[effect]));
  const parameters =
    subject.kind === 'prompt' ? argumentsOf(definition) : parametersOf(definition.inputSchema);
  const results = parametersOf(definition.outputSchema).map(({ name }) => name);
  const body = [
    ...prose(asObject(definition.frontmatter).description ?? definition.description, width - 2),
    ...appLines(definition),
    ...manifestOf(definition).map(({ uri }) => [span('· ', 'muted'), span(reveal(uri), 'code')]),
    ...parameters.flatMap((parameter) => parameterLines(parameter, width - 2)),
    ...(results.length > 0 ? [[span('returns: ', 'muted'), span(reveal(results.join(', ')))]] : []),
    ...(verbose ? quoted([span(inertJson(pinnedView(definition), 2), 'muted')]) : []),
  ];
  return [heading, ...indent(body, 2)];
}

/** Which view a tool has and who may call it, or what a view may do. */
function appLines(definition: Entry['definition']): Line[] {
  return [definition, ...asArray(definition.contents)]
    .map((one) => asObject(asObject(one)._meta).ui)
    .filter((settings) => settings !== undefined)
    .map((settings) => [span('app: ', 'muted'), span(inertJson(settings))]);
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
  const text = revealLines(fieldText(value)).trim();
  return text ? quoted([span(text)], width) : [];
}
