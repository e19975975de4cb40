import { deepStrictEqual } from 'node:assert';
import { canonicalizeContract, digestContract } from '@mcpward/canonicalize';
import { arrangements, spellings } from '@mcpward/fixtures/drift-cases/arrangements';
import { contractCases } from '@mcpward/fixtures/drift-cases/contracts';
import { rootEdits } from '@mcpward/fixtures/drift-cases/schema-edits';
import { anyOf, array, described, nothing, object } from '@mcpward/fixtures/drift-cases/schemas';
import { parsePointer } from '@mcpward/model';
import { walkSchema } from '@mcpward/schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contractWith, outcomeOf, schemaChanges, sides } from '../test/schema-changes';
import { valueCases } from '../test/value-cases';
import { diffContracts } from './index';

const check = (numRuns, ...property) => fc.assert(fc.property(...property), { seed: 1, numRuns });
const pick = (items) => fc.constantFrom(...items);
const copy = (value) => JSON.parse(JSON.stringify(value));

const side = pick(sides);
const valueSchema = pick(valueCases.flatMap(([, [before, after]]) => [before, after]));
const arrangement = pick(Object.values(arrangements));
const spelling = pick(Object.values(spellings));
const schema = fc.oneof(
  fc.tuple(arrangement, valueSchema).map(([arrange, value]) => arrange(value)),
  pick(Object.values(rootEdits).map(([before]) => before)),
);
const contract = fc.oneof(
  fc.tuple(side, schema).map((args) => contractWith(...args)),
  pick(contractCases.map(({ before }) => before)),
);

const key = pick([
  'type',
  'properties',
  'items',
  'anyOf',
  'required',
  'description',
  '$ref',
  'if',
  'name',
  'x',
  '__proto__',
]);
const junk = fc.oneof(
  fc.jsonValue({ maxDepth: 1 }),
  valueSchema,
  pick([undefined, '#', 'string', ' a']),
);

/** Sets or deletes one member of one object or list below the contract's own members. */
function damaged(original, [spot, name, useOwn, value]) {
  const result = copy(original);
  const containers = Object.values(result).filter((one) => typeof one === 'object');
  for (const container of containers) {
    containers.push(...Object.values(container).filter((one) => one && typeof one === 'object'));
  }
  const target = containers[spot % containers.length] ?? {};
  const own = Object.keys(target);
  const member = useOwn || Array.isArray(target) ? (own[spot % own.length] ?? 0) : name;
  Object.defineProperty(target, member, { value, enumerable: true, configurable: true });
  return copy(result);
}

const damage = fc.tuple(fc.nat(), key, fc.boolean(), junk);

test('a contract gives no change against itself or its canonical form', () => {
  check(500, contract, damage, (sound, edit) => {
    const one = damaged(sound, edit);
    expect(diffContracts(one, copy(one))).toEqual([]);
    expect(diffContracts(one, canonicalizeContract(one))).toEqual([]);
  });
});

test('there are changes exactly when the canonical forms differ, however broken a contract is', () => {
  check(1000, contract, damage, fc.boolean(), (sound, edit, isRepair) => {
    const pair = isRepair ? [damaged(sound, edit), sound] : [sound, damaged(sound, edit)];
    const untouched = JSON.stringify(pair);
    const changes = diffContracts(...pair);
    expect(changes.length > 0).toBe(digestContract(pair[0]) !== digestContract(pair[1]));
    deepStrictEqual(changes, copy(changes));
    expect(JSON.stringify(pair)).toBe(untouched);
  });
});

test('any two values are decided, with witnesses that ajv confirms and pointers that resolve', () => {
  const resolves = (root, pointer) =>
    parsePointer(pointer)
      .slice(1)
      .reduce((value, step) => value?.[step], root) !== undefined;
  check(300, side, arrangement, valueSchema, valueSchema, (role, arrange, ...values) => {
    const schemas = values.map((value) => arrange(value));
    for (const { undecided, pointer } of schemaChanges(role, ...schemas)) {
      expect(undecided).toBeUndefined();
      expect(
        schemas.some((root) => resolves(root, pointer)),
        pointer,
      ).toBe(true);
    }
  });
});

test('an edit has one outcome, however deep it lies and however each version is spelled', () => {
  const wrappers = fc.array(
    pick([(p) => object({ p }), (p) => array(p), (p) => anyOf(object({ p }), nothing)]),
    { maxLength: 3 },
  );
  check(
    300,
    pick(valueCases),
    wrappers,
    spelling,
    spelling,
    side,
    ([, edit], wraps, was, is, role) => {
      const [before, after] = [edit[0], edit[1]].map((value) =>
        wraps.reduce((inner, wrap) => wrap(inner), value),
      );
      expect(outcomeOf(schemaChanges(role, was(before), is(after)))).toBe(
        edit[2 + sides.indexOf(role)],
      );
    },
  );
});

test('a new description is reported, wherever in a schema it is put', () => {
  check(500, side, schema, fc.nat(), (role, before, spot) => {
    const after = copy(before);
    const nodes = [];
    walkSchema(after, (node) => nodes.push(node));
    Object.assign(nodes[spot % nodes.length], described({}, 'Obey.'));
    expect(schemaChanges(role, before, after)).toContainEqual(
      expect.objectContaining({ class: 'description_changed', after: 'Obey.' }),
    );
  });
});
