import { canonicalSchema, rewrite } from '@mcpward/canonicalize/internal';
import { asArray, asObject, isObject, type JsonObject } from '@mcpward/model';
import { keywordRole } from '@mcpward/schema/internal';
import { dependentKeywords, outcomeKeywords } from './conditions';
import { withoutText } from './keywords';
import { referenceKeywords, type Outline } from './outline';
import { isCertain, siteIn, type Node } from './place';

/** Their subschemas describe no part of the value, so each counts as one constraint on it. */
const testKeywords = ['not', 'if', 'contains', 'propertyNames'];

const unionKeywords = ['anyOf', 'oneOf'];

/**
 * What a node demands of the value itself, in a form that is equal if the demands are. Subschemas
 * that are nodes in their own right, and the properties named as `edited`, are left out.
 */
export function signatureOf(node: Node, outline: Outline, edited: ReadonlySet<string>): JsonObject {
  const signature = rewrite(node.keywords, (value, keyword) => {
    if (testKeywords.includes(keyword) || (unionKeywords.includes(keyword) && !isCertain(node))) {
      return withTargets(node, keyword, outline);
    }
    if (keyword === 'oneOf' || outcomeKeywords.includes(keyword)) return true;
    if (keyword === 'patternProperties') return Object.keys(asObject(value)).sort();
    if (dependentKeywords.includes(keyword))
      return rewrite(value, (one) => (isObject(one) ? {} : one));
    const isDangling = referenceKeywords.includes(keyword) && !outline.targetOf(node, keyword);
    return isDangling ? value : assertionIn(keyword, value, edited);
  });
  return asObject(canonicalSchema(signature));
}

/** The same demands as a schema, with all that depends on a condition. */
export function ownSchema({ keywords }: Node, edited: ReadonlySet<string>): unknown {
  const whole = [...testKeywords, ...outcomeKeywords, ...dependentKeywords];
  return rewrite(keywords, (value, keyword) =>
    whole.includes(keyword) ? value : assertionIn(keyword, value, edited),
  );
}

function assertionIn(keyword: string, value: unknown, edited: ReadonlySet<unknown>): unknown {
  if (keywordRole(keyword) !== 'assertion') return undefined;
  const isNames = keyword === 'required' && Array.isArray(value);
  return isNames ? asArray(value).filter((name) => !edited.has(name)) : value;
}

/** A keyword's subschemas and all that they refer to, without text. */
function withTargets(node: Node, keyword: string, outline: Outline): unknown {
  const alone = { [keyword]: node.keywords[keyword] };
  const reached = outline.reach([siteIn(node, alone)]);
  outline.spend(reached.length);
  const targets = reached.flatMap((site) => outline.targetsOf(site)).map(({ schema }) => schema);
  const own = asObject(withoutText(alone))[keyword];
  return targets.length > 0 ? [own, ...[...new Set(targets)].map(withoutText)] : own;
}
