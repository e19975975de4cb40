import { isNumber, listOf, stringifyJson } from '@mcpward/model';
import { compareNumbers } from '@mcpward/model/internal';
import { both, narrowDown, type Pair } from '../difference';
import { either, quote, shorten, whatHappened, whatHappenedTo } from '../phrases';
import type { Aligned } from './align';
import { allowedClauses } from './allowed';
import type { Edit } from './edit';
import type { Outline } from './outline';
import { nodesOf, schemaOf } from './place';
import { labelOf, type Role } from './roles';
import { otherProperties } from './steps';

export interface KeywordEdit {
  keyword: string;
  /** One place can state a keyword several times, as in the branches of a union. */
  values: Pair<unknown[]>;
  isConditional: boolean;
}

interface Facts {
  keywords: KeywordEdit[];
  /** The properties that left with a variant. */
  lost: string[];
}

/** Spelled in many ways, so they are described by what they allow. */
const saidOtherwise = ['type', 'nullable', 'enum', 'const', 'oneOf'];

/** Says in one sentence how the constraints on a value differ, and which place that is about. */
export function describeConstraints(
  at: Aligned,
  { keywords, lost }: Facts,
  { role, outlines }: { role: Role; outlines: Pair<Outline> },
): Pick<Edit, 'path' | 'message' | 'hazard'> {
  const isForbidden = both(at.places, (place) => schemaOf(place) === false);
  if (isForbidden.before !== isForbidden.after) {
    return describeBan(at, isForbidden.after ? 'no longer' : 'now', role);
  }

  const clauses = new Set([
    ...allowedClauses(at, outlines),
    ...keywords
      .filter(({ keyword, isConditional }) => isConditional || !saidOtherwise.includes(keyword))
      .map((edit) => keywordClause(edit) + (edit.isConditional ? ' under a condition' : '')),
    ...(lost.length > 0 ? [`no longer declares ${listOf(lost.map(quote))}`] : []),
  ]);
  const said = [...clauses].join('; ') || unionClause(at, keywords);
  const mayOverlap =
    role.side === 'input' &&
    at.rest.before.length === 0 &&
    at.rest.after.length > 0 &&
    nodesOf(at.places.after).some((node) => 'oneOf' in node.keywords);
  return {
    path: at.path,
    message: `${labelOf(role, at.path)} ${said}`,
    hazard: mayOverlap ? 'oneOf rejects a value that matches two alternatives, or none' : undefined,
  };
}

function describeBan(
  { path, via }: Aligned,
  when: string,
  role: Role,
): Pick<Edit, 'path' | 'message'> {
  if (via?.step.suffix === otherProperties) {
    const owner = labelOf(role, via.parent.path);
    return { path: via.parent.path, message: `${owner} ${when} allows undeclared properties` };
  }
  return { path, message: `${labelOf(role, path)} is ${when} allowed` };
}

function keywordClause({ keyword, values: lists }: KeywordEdit): string {
  const isOutcome = keyword === 'then' || keyword === 'else';
  const name =
    isOutcome || keyword === 'if' || keyword === 'not' ? `rule ${quote(keyword)}` : keyword;
  const firsts = both(lists, ([first]) => first);
  if (isOutcome) return `${name} ${whatHappened(firsts)}`;
  if (lists.before.length > 1 || lists.after.length > 1) {
    const shown = both(lists, (list) => either(list.map((value) => shorten(stringifyJson(value)))));
    return `${name} changed from ${shown.before} to ${shown.after}`;
  }
  const { path, values } = narrowDown(firsts);
  const { before, after } = values;
  const subject = path.length > 0 ? [keyword, ...path].join('.') : name;
  const isBound = /^(min|max|exclusive)/.test(path.at(-1) ?? keyword);
  return isBound && isNumber(before) && isNumber(after)
    ? `${subject} ${compareNumbers(after, before) > 0 ? 'raised' : 'lowered'} from ${String(before)} to ${String(after)}`
    : `${subject} ${whatHappenedTo(values)}`;
}

function unionClause({ places }: Aligned, keywords: KeywordEdit[]): string {
  const oneOf = keywords.find(({ keyword }) => keyword === 'oneOf');
  if (oneOf) {
    const need = oneOf.values.after.length > 0 ? 'must now' : 'need no longer';
    return `${need} match exactly one alternative`;
  }
  const { before, after } = both(places, ({ length }) => length);
  if (before === after) return 'allows other values';
  return `has ${after > before ? 'more' : 'fewer'} alternatives`;
}
