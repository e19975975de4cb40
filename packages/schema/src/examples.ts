import { isObject, type JsonObject } from '@mcpward/model';
import { confirmerFor } from './ajv/confirm';
import { firstOf } from './budget';
import { Engine } from './engine';
import { isArray, jsonTypes, memberOf, quote, typeOf } from './json';
import type { Term } from './terms/terms';

export interface InvalidExample {
  value: unknown;
  /** What is wrong with it, as a clause in lower case. */
  why: string;
}

/** A small value that the schema accepts, formats included: an object if it can be one. */
export function validExample(schema: unknown): { value: unknown } | undefined {
  return new Examples(schema).valid();
}

/**
 * Values that the schema rejects even if formats are not enforced, the plainest violation first.
 * If the schema accepts an object, each is that object with one thing wrong.
 */
export function invalidExamples(schema: unknown): InvalidExample[] {
  // A server is faulted for taking one of these, so ajv must not take it either.
  const ajvAccepts = confirmerFor(schema);
  return new Examples(schema).invalid().filter(({ value }) => ajvAccepts(value) !== true);
}

class Examples {
  private readonly engine = new Engine({ formats: true, safeNumbers: true });

  constructor(private readonly root: unknown) {}

  valid(): { value: unknown } | undefined {
    const { engine } = this;
    const { terms } = engine;
    for (const wish of [terms.type('object'), terms.always]) {
      const answer = engine.find(() => terms.and([this.accepted(), wish]));
      if (answer.verdict !== 'found') continue;
      return {
        value: isObject(answer.value) ? this.withOfferedValues(answer.value) : answer.value,
      };
    }
    return undefined;
  }

  invalid(): InvalidExample[] {
    const { terms } = this.engine;
    const valid = this.valid()?.value;
    if (!isObject(valid)) return this.anyInvalid(terms.always);
    const examples = [
      this.missingProperties(valid),
      this.wrongTypes(valid),
      this.wrongValues(valid),
      this.unknownProperty(valid),
    ].flatMap((candidates) => this.firstInvalid(candidates));
    return examples.length > 0 ? examples : this.anyInvalid(terms.type('object'));
  }

  private accepted(): Term {
    return this.engine.term({ root: this.root });
  }

  private rejected(): Term {
    return this.engine.terms.not(this.engine.term({ root: this.root }, { formats: false }));
  }

  /** A property's own `examples` or `default` are likelier to mean something to the server. */
  private withOfferedValues(valid: JsonObject): JsonObject {
    const { budget, solver } = this.engine;
    let best = valid;
    // One budget for them all: when it runs out, the other properties keep their plain values.
    budget.answer(() => {
      for (const name of Object.keys(valid)) {
        const offered = offeredValues(memberOf(memberOf(this.root, 'properties'), name));
        const candidates = offered.map((member) => ({ ...best, [name]: member }));
        best = candidates.find((candidate) => solver.accepts(this.accepted(), candidate)) ?? best;
      }
    });
    return best;
  }

  private firstInvalid(candidates: Iterable<InvalidExample>): InvalidExample[] {
    const { budget, solver } = this.engine;
    const example = budget.answer(() =>
      firstOf(
        candidates,
        (candidate) => solver.accepts(this.rejected(), candidate.value) && candidate,
      ),
    );
    return example && 'why' in example ? [example] : [];
  }

  private anyInvalid(within: Term): InvalidExample[] {
    const answer = this.engine.find(() => this.engine.terms.and([this.rejected(), within]));
    return answer.verdict === 'found'
      ? [{ value: answer.value, why: 'the schema rejects it' }]
      : [];
  }

  private *missingProperties(valid: JsonObject): Generator<InvalidExample> {
    for (const name of Object.keys(valid)) {
      const { [name]: removed, ...value } = valid;
      yield { value, why: `the required property ${quote(name)} is missing` };
    }
  }

  private *wrongTypes(valid: JsonObject): Generator<InvalidExample> {
    const { terms, solver } = this.engine;
    for (const [name, term] of this.properties()) {
      const type = jsonTypes.find((one) => !solver.mayHold(terms.and([term, terms.type(one)])));
      if (!type) continue;
      const value = { ...valid, [name]: solver.find(terms.type(type))?.value };
      yield { value, why: `${quote(name)} must not be of type ${type}` };
    }
  }

  private *wrongValues(valid: JsonObject): Generator<InvalidExample> {
    const { engine } = this;
    const { terms, solver } = engine;
    for (const [name, term] of this.properties()) {
      const right = solver.find(term);
      const wrong =
        right && solver.find(terms.and([terms.not(term), terms.type(typeOf(right.value))]));
      if (!wrong) continue;
      const value = { ...valid, [name]: engine.writtenOut(wrong.value) };
      yield { value, why: `${quote(name)} has a value that is not allowed` };
    }
  }

  private *unknownProperty(valid: JsonObject): Generator<InvalidExample> {
    const name = 'extra';
    if (name in valid || this.properties().some(([declared]) => declared === name)) return;
    yield { value: { ...valid, [name]: 'a' }, why: `the property ${quote(name)} is not allowed` };
  }

  /** The properties that the root declares, directly or through the schemas that apply with it. */
  private properties(): [string, Term][] {
    const { translator, node: root } = this.engine.read({ root: this.root }, { formats: false });
    return translator.applicability
      .of(root)
      .flatMap(({ node }) =>
        Object.entries(node.constraints.properties ?? {}).map(([name, schema]): [string, Term] => [
          name,
          translator.child(node, schema),
        ]),
      );
  }
}

function offeredValues(property: unknown): unknown[] {
  const examples = memberOf(property, 'examples');
  return [isArray(examples) ? examples[0] : undefined, memberOf(property, 'default')].filter(
    (value) => value !== undefined,
  );
}
