import { either, type Value } from '../value';

/** The names of one function, class or module. */
export class Scope {
  readonly names = new Map<string, Value>();
  /** The names that Python's `global` and `nonlocal` leave to an outer scope. */
  readonly outerNames = new Set<string>();
  /** How many branches enclose the statement at hand. */
  branches = 0;
  result: Value | undefined;

  constructor(private readonly outer?: Scope) {}

  get(name: string): Value | undefined {
    return this.names.get(name) ?? this.outer?.get(name);
  }

  set(name: string, value: Value, declares: boolean): void {
    const isOwn = declares && !this.outerNames.has(name);
    const holder = isOwn ? this : (this.holderOf(name) ?? this);
    const earlier = holder.names.get(name);
    // What is assigned in a branch, or from another function, may never be.
    const isCertain = holder === this && this.branches === 0;
    holder.names.set(name, earlier && !isCertain ? either(value, earlier) : value);
  }

  private holderOf(name: string): Scope | undefined {
    return this.names.has(name) ? this : this.outer?.holderOf(name);
  }
}
