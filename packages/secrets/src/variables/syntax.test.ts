import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { escapeVariables, expandVariables } from './syntax';

const values: Record<string, string> = { NAME: 'value', EMPTY: '', NESTED: '${NAME}' };

const expand = (text: string) =>
  expandVariables(text, {
    valueOf: (name) => values[name],
    onUse: () => undefined,
    onMissing(name) {
      throw new Error(`${name} is unset`);
    },
  });

describe('variables', () => {
  it.each([
    ['a ${NAME} b ${NAME}', 'a value b value'],
    ['${NAME:-other}', 'value'],
    ['${UNSET:-other}', 'other'],
    ['${EMPTY:-other}', 'other'],
    ['${EMPTY}', ''],
    ['${NESTED}', '${NAME}'],
    ['$${NAME} $NAME', '${NAME} $NAME'],
  ])('expand %s to %j', (text, expected) => {
    expect(expand(text)).toBe(expected);
  });

  it('must be set', () => {
    expect(() => expand('${UNSET}')).toThrow('UNSET is unset');
  });

  it('leave escaped text as it was', () => {
    const text = fc.string({ unit: fc.constantFrom('$', '{', '}', 'NAME', ':-') });
    fc.assert(
      fc.property(text, (typed) => expand(escapeVariables(typed)) === typed),
      { seed: 1, numRuns: 1000 },
    );
  });
});
