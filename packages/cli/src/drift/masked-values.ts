import { masker, maskVolatile, rewrite, volatilePlaceholder } from '@mcpward/canonicalize/internal';
import { asObject, groupBy, type Contract } from '@mcpward/model';
import { sameJson } from '@mcpward/model/internal';

// A version 1 lock may hold `<volatile>` in an enum, a default or a URI. Those values were never recorded.

/** Longer values, or ones with spaces, could carry words that nobody has reviewed. */
const token = /^[!-~]{1,64}$/;

/** The contract, masked wherever that gives what the pin holds. It is the same object if that is nowhere. */
export function maskedLike(
  pin: Contract,
  contract: Contract,
  patterns: readonly string[] = [],
): Contract {
  if (patterns.length === 0) return contract;
  const mask = masker(patterns);
  const held = new Set<string>();
  rewriteStrings(pin, (text, place) => {
    if (text.includes(volatilePlaceholder)) held.add(place + text);
    return text;
  });
  const masked = rewriteStrings(contract, (text, place) =>
    held.has(place + mask(text)) ? mask(text) : text,
  );
  return sameJson(masked, contract) ? contract : masked;
}

/** The pin with the live values in place of masked ones, since no call could be made with those. */
export function withLiveValues(
  pin: Contract,
  live: Contract,
  patterns: readonly string[] = [],
): Contract {
  if (patterns.length === 0) return pin;
  const mask = masker(patterns);
  const found: { key: string; text: string }[] = [];
  rewriteStrings(maskVolatile(live, patterns), (text, place) => {
    if (token.test(text) && mask(text) !== text) found.push({ key: place + mask(text), text });
    return text;
  });
  const values = groupBy(found, ({ key }) => key);
  return rewriteStrings(pin, (text, place) => values.get(place + text)?.shift()?.text ?? text);
}

/** A place tells the items of a list apart only by name, since their order may change. */
function rewriteStrings(
  contract: Contract,
  edit: (text: string, place: string) => string,
): Contract {
  const copy = (value: unknown, place: string): unknown => {
    if (typeof value === 'string') return edit(value, `${place}:`);
    if (!Array.isArray(value))
      return rewrite(value, (member, key) => copy(member, place + JSON.stringify(key)));
    return value.map((item) => copy(item, place + JSON.stringify([asObject(item).name])));
  };
  return copy(contract, '') as Contract;
}
