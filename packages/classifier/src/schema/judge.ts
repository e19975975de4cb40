import { groupBy, listOf } from '@mcpward/model';
import { evidence, otherThan, type Difference, type Pair, type Version } from '../difference';
import { quote } from '../phrases';
import type { Edit } from './edit';
import { schemaOf } from './place';
import { firstFound, none, type Answer, type Prover } from './prover';
import { labelOf, type Role } from './roles';
import { newlyEmptied, vacuity } from './vacuity';

/** One edit, with every place that it shows up at, and what breaks by it. */
interface Case {
  edit: Edit;
  echoes: Edit[];
  breaks: Answer;
  hasEffect: boolean;
}

interface Context {
  schemas: Pair<unknown>;
  prover: Prover;
  role: Role;
}

type Unclassified = Omit<Difference, 'class'>;

/**
 * Gives each edit its class. The edits only say where to look: whether anything breaks is also
 * asked of the whole schemas, so a break that no edit accounts for is still reported.
 */
export function judge(edits: readonly Edit[], context: Context): Difference[] {
  const { prover, role } = context;
  const groups = [...groupBy(edits, ({ key }) => key).values()];
  // A narrower constraint is the likeliest break, and to find one spares a search of the whole.
  const early = new Map(
    groups.filter(([{ kind }]) => kind === 'constraint').map((one) => [one, examine(one, context)]),
  );
  const cases = groups.map((echoes) => early.get(echoes) ?? examine(echoes, context));

  const missed = missedBreak(cases, context);
  const blamed = missed.verdict === 'none' ? undefined : blame(cases, missed, context);
  const judged = cases.map((one) => (one.edit === blamed?.edit ? blamed : one));
  const effective = judged.filter((one) => one.hasEffect || one.breaks.verdict !== 'none');
  if (missed.verdict !== 'none' && !blamed) {
    return [
      breaking(whole('changed', context), missed, role),
      ...effective.map((one) => report(one, role)),
    ];
  }
  if (judged.every(isSafe) && prover.haveSameMeaning()) return respelled(cases, role);
  if (cases.length === 0) return [{ class: role.compatible, ...whole('changed', context) }];
  return (effective.length > 0 ? effective : judged).map((one) => report(one, role));
}

function examine(echoes: [Edit, ...Edit[]], context: Context): Case {
  const { prover, role } = context;
  const [edit] = echoes;
  const keepsOut = (from: Version): boolean =>
    edit.kind !== 'constraint' ||
    echoes.some(({ probes }) =>
      probes(from).some((probe) => prover.difference(from, probe).verdict !== 'none'),
    );
  const mayBreak = keepsOut(role.sender);
  const found = firstFound(mayBreak ? echoes : [], ({ at, probes }) =>
    firstFound(probes(role.sender), (probe) =>
      prover.breakAt(at, probe, edit.kind === 'constraint'),
    ),
  );
  const breaks = found.verdict === 'none' ? vacuity(edit, mayBreak, context) : found;
  return { edit, echoes, breaks, hasEffect: mayBreak || keepsOut(otherThan(role.sender)) };
}

function isSafe({ edit, breaks }: Case): boolean {
  return breaks.verdict === 'none' && (edit.kind === 'constraint' || edit.kind === 'requirement');
}

/** A break, or a doubt, that the edits have not shown already. */
function missedBreak(cases: readonly Case[], context: Context): Answer {
  const { prover } = context;
  if (cases.some(({ breaks }) => breaks.verdict === 'found')) return none;
  const answer = prover.anyBreak();
  if (answer.verdict === 'found') return answer;
  if (cases.some(({ breaks }) => breaks.verdict === 'undecided')) return none;
  if (answer.verdict === 'undecided') return answer;
  if (cases.some(({ edit }) => edit.kind === 'property-removed')) return none;
  const fault = prover.unsharedFault();
  return fault.verdict === 'none' ? newlyEmptied(context) : fault;
}

/** Lays a break on the only edit, or else on the deepest one at whose place it can happen. */
function blame(
  cases: readonly Case[],
  missed: Answer,
  { prover, role }: Context,
): Case | undefined {
  for (const one of cases.toReversed()) {
    const { at } = one.edit;
    const rejected = [schemaOf(at.places[otherThan(role.sender)])];
    const breaks = cases.length === 1 ? missed : prover.breakAt(at, { accepted: [], rejected });
    if (breaks.verdict === missed.verdict) return { ...one, breaks };
  }
  return undefined;
}

function report({ edit, echoes, breaks }: Case, role: Role): Difference {
  const others = [...new Set(echoes.map(({ path }) => path))].filter((path) => path !== edit.path);
  const message = [
    edit.message,
    echoes.every(({ path, scope }) => path !== edit.path || scope === edit.scope) ? edit.scope : '',
    others.length > 0 ? ` (also at ${listOf(others.map(quote), 3)})` : '',
    breaks.verdict === 'found' && edit.hazard !== undefined ? `; ${edit.hazard}` : '',
  ].join('');
  const change = { pointer: edit.pointer, message, ...evidence(edit.values) };
  // A property that is no longer declared is proof enough.
  if (edit.kind === 'property-removed')
    return breaking(change, breaks.verdict === 'found' ? breaks : none, role);
  if (breaks.verdict !== 'none') return breaking(change, breaks, role);
  return {
    class: edit.kind === 'property-added' ? role.propertyAdded : role.compatible,
    ...change,
  };
}

/** A breaking change, with its witness or with the reason why it is undecided. */
export function breaking(change: Unclassified, answer: Answer, role: Role): Difference {
  const difference = { class: role.breaking, ...change };
  if (answer.verdict === 'none') return difference;
  return answer.verdict === 'found'
    ? { ...difference, witness: { side: role.side, value: answer.value } }
    : {
        ...difference,
        message: `${change.message}; not proved safe: ${answer.reason}`,
        undecided: true,
      };
}

/** A change to a schema as a whole. */
export function whole(event: string, { schemas, role }: Context): Unclassified {
  return { pointer: role.pointer, message: `${role.title} ${event}`, ...evidence(schemas) };
}

/** However many edits keep the meaning, they are worth one line. */
function respelled(cases: readonly Case[], role: Role): Difference[] {
  const [first, ...others] = cases;
  if (!first) return [];
  if (others.length > 0) return [rewritten(role)];
  const { path, pointer, values } = first.edit;
  return [{ ...rewritten(role, path), pointer, ...evidence(values) }];
}

export function rewritten(role: Role, path = ''): Difference {
  const message = `${labelOf(role, path)} rewritten with the same meaning`;
  return { class: 'metadata_changed', pointer: role.pointer, message };
}
