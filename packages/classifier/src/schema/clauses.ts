import { isNumber, listOf, stableJson } from '@mcpward/model';
import { compareNumbers } from '@mcpward/model/internal';
import { both, narrowDown, onlyIn, type Pair } from '../difference';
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
  const said = sentenceOf([...clauses]) || unionClause(at, keywords);
  const mayOverlap =
    role.side === 'input' &&
    at.rest.before.length === 0 &&
    at.rest.after.length > 0 &&
    nodesOf(at.places.after).some((node) => 'oneOf' in node.keywords);
  return {
    path: at.path,
    message: `${labelOf(role, at.path)} ${said}`,
    hazard: mayOverlap ? 'a value must fit exactly one alternative' : undefined,
  };
}

/** The clauses that go on from the name of the place make one sentence. Those about a keyword follow it. */
function sentenceOf(clauses: readonly string[]): string {
  const isPredicate = (clause: string): boolean => /^(?:may|must|is|now|no) /.test(clause);
  const predicates = clauses.filter(isPredicate);
  const last = predicates.length > 1 ? `, and ${predicates.pop() ?? ''}` : '';
  const parts = [predicates.join(', ') + last, ...clauses.filter((one) => !isPredicate(one))];
  return (isPredicate(clauses[0] ?? '') ? parts : clauses).filter(Boolean).join('; ');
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
    const edited = onlyIn(both(lists, (list) => list.map((value) => stableJson(value))));
    const { before, after } = both(edited, (list) => list.length > 0 && either(list.map(shorten)));
    if (before && after) return `${name} changed from ${before} to ${after} in an alternative`;
    return `an alternative ${after ? 'now has' : 'no longer has'} ${name} ${after || before}`;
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
