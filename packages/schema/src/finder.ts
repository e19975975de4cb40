import type { Reading } from './document/node';
import { Engine, type Answer, type SchemaSource } from './engine';

export interface FinderOptions extends Reading {
  /** With `declared`, a value has only properties that the first accepting schema declares. */
  properties?: 'all' | 'declared';
}

export interface Question extends Pick<FinderOptions, 'properties'> {
  accepted: SchemaSource[];
  rejected: SchemaSource[];
}

export type Finder = (question: Question) => Answer;

/**
 * Looks for values that some schemas accept and others reject, heedless of generated limits.
 * Questions share what was learned about their schemas, but each has a budget of its own.
 */
export function createFinder(options: FinderOptions = {}): Finder {
  const engine = new Engine({ ...options, safeNumbers: true });
  const { terms } = engine;
  return ({ accepted, rejected, properties = options.properties }) =>
    engine.find(() =>
      terms.and([
        ...accepted.map((source) => engine.term(source)),
        ...rejected.map((source) => terms.not(engine.term(source))),
        properties === 'declared' && accepted[0] ? engine.declared(accepted[0]) : terms.always,
      ]),
    );
}
