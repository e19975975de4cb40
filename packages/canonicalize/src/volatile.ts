import type { Contract } from '@mcpward/model';
import { mapPlaces } from './places';

export const volatilePlaceholder = '<volatile>';

/** Replaces what the `volatile` patterns match in a contract's prose, and in its views. */
export function maskVolatile(contract: Contract, patterns: readonly string[] = []): Contract {
  if (patterns.length === 0) return contract;
  const mask = masker(patterns);
  return mapPlaces(contract, (text, { role }) =>
    role === 'prose' || role === 'code' ? mask(text) : text,
  );
}

/** Masks one text. Text that is already masked, as a pin's is, stays as it is. */
export function masker(patterns: readonly string[] = []): (text: string) => string {
  const expressions = patterns.map((pattern) => new RegExp(pattern, 'g'));
  return (text) => (text.includes(volatilePlaceholder) ? text : expressions.reduce(maskText, text));
}

/** One pattern must not match inside the placeholder of another. */
function maskText(text: string, expression: RegExp): string {
  return text
    .split(volatilePlaceholder)
    .map((piece) => piece.replace(expression, (match) => (match === '' ? '' : volatilePlaceholder)))
    .join(volatilePlaceholder);
}
