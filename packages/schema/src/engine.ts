import { isContainer, mapMembers } from '@mcpward/model/internal';
import { Budget, type Undecided } from './budget';
import { cached } from './cached';
import { SchemaDocument } from './document/document';
import type { SchemaNode, Reading } from './document/node';
import { Solver } from './search/solver';
import { declaredTerm } from './terms/declared';
import { Terms, type Term } from './terms/terms';
import { Translator, type Style } from './terms/translator';
import { Languages } from './text/languages';

export interface SchemaSource {
  root: unknown;
  /** A part of the root, or a schema built from its parts, to read instead. References resolve in the root. */
  schema?: unknown;
  /** Reads `additionalProperties: false` as absent, as does one who reads only what is declared. */
  ignoreClosed?: boolean;
}

export interface EngineOptions extends Reading {
  /** Looks for no number beyond the limits that generators spell out, such as 2^53 − 1. */
  safeNumbers?: boolean;
}

export type Answer = { verdict: 'found'; value: unknown } | { verdict: 'none' } | Undecided;

/** The parts that work on some schemas together, and all that they remember about them. */
export class Engine {
  readonly budget = new Budget();
  readonly terms = new Terms(this.budget);
  readonly solver: Solver;
  private readonly languages = new Languages(this.budget);
  private readonly documents = new Map<unknown, { id: number; document: SchemaDocument }>();
  private readonly translators = new Map<string, Translator>();

  constructor(private readonly options: EngineOptions) {
    this.solver = new Solver(this.terms, this.languages, options.safeNumbers);
  }

  /** The values that a schema accepts. */
  term(source: SchemaSource, style: Style = {}): Term {
    const { translator, node } = this.read(source, style);
    return translator.term(node);
  }

  /** The values that have only properties which a schema declares. */
  declared(source: SchemaSource): Term {
    const { translator, node } = this.read(source);
    // Translating first refuses a schema that loops.
    translator.term(node);
    return declaredTerm(translator, [node], true);
  }

  /** Looks for a value in a term, which is built within the same budget. */
  find(build: () => Term): Answer {
    return this.budget.answer(() => {
      const found = this.solver.find(build());
      return found
        ? { verdict: 'found', value: this.writtenOut(found.value) }
        : { verdict: 'none' };
    });
  }

  /** A copy that shares nothing. Shared parts can make it far larger than the value is in memory. */
  writtenOut(value: unknown): unknown {
    this.budget.spend(5 + (typeof value === 'string' ? value.length >> 3 : 0));
    if (!isContainer(value)) return value;
    return this.budget.deeper(() => mapMembers(value, (part) => this.writtenOut(part)));
  }

  read(
    { root, schema, ignoreClosed }: SchemaSource,
    style: Style = {},
  ): { translator: Translator; node: SchemaNode } {
    const { id, document } = cached(this.documents, root, () => ({
      id: this.documents.size,
      document: new SchemaDocument(root, this.options, this.budget),
    }));
    const { formats = this.options.formats } = style;
    const name = `${id}${formats ? 'f' : ''}${ignoreClosed ? 'o' : ''}`;
    const translator = cached(
      this.translators,
      name,
      () => new Translator(name, this.terms, this.languages, { formats, ignoreClosed }),
    );
    return { translator, node: document.node(schema) };
  }
}
