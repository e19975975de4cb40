import { isObject, toPointer, type JsonObject } from '@mcpward/model';

/** A fault in a parsed lockfile. Whoever holds the text turns its path into a line. */
export class Damage extends Error {
  constructor(
    message: string,
    readonly path: readonly string[],
  ) {
    super(message);
  }
}

/** A member that a later release, or a person, has added. */
export class UnknownMember extends Damage {}

type Tolerance = Partial<
  Record<'mayLeaveOut' | 'mayMismatch', (damage: Damage) => boolean | undefined>
>;

/** A value in a parsed lockfile and where it is. Reading it as what it is not throws `Damage`. */
export class Stored {
  constructor(
    readonly value: unknown,
    private readonly tolerance: Tolerance = {},
    private readonly parent?: Stored,
    private readonly key = '',
  ) {}

  get path(): string[] {
    return this.parent ? [...this.parent.path, this.key] : [];
  }

  get(key: string): Stored {
    const object = this.object();
    const value = Object.hasOwn(object, key) ? object[key] : undefined;
    return new Stored(value, this.tolerance, this, key);
  }

  object(): JsonObject {
    return isObject(this.value) ? this.value : this.expected('an object');
  }

  entries(): [string, Stored][] {
    return Object.keys(this.object()).map((key) => [key, this.get(key)]);
  }

  /** Reads each member by itself, and leaves out a damaged one if the reader can do without it. */
  readEach<Value>(read: (stored: Stored) => Value): [string, Value][] {
    return this.entries().flatMap(([key, member]): [string, Value][] => {
      try {
        return [[key, read(member)]];
      } catch (error) {
        if (error instanceof Damage && this.tolerance.mayLeaveOut?.(error)) return [];
        throw error;
      }
    });
  }

  refuseAllBut(known: readonly string[]): void {
    const key = Object.keys(this.object()).find((each) => !known.includes(each));
    if (key === undefined) return;
    const path = [...this.path, key];
    throw new UnknownMember(`${toPointer(path)} is not a member that this release knows`, path);
  }

  items(): Stored[] {
    if (!Array.isArray(this.value)) return this.expected('a list');
    return this.value.map((item, index) => new Stored(item, {}, this, String(index)));
  }

  string(): string {
    return typeof this.value === 'string' ? this.value : this.expected('a string');
  }

  oneOf<const Choice>(choices: readonly Choice[]): Choice {
    return choices.find((choice) => choice === this.value) ?? this.expected(choices.join(' or '));
  }

  fail(problem: string): never {
    throw new Damage(problem, this.path);
  }

  /** Reports that it does not match a digest. */
  mismatch(problem: string): void {
    const damage = new Damage(problem, this.path);
    if (!this.tolerance.mayMismatch?.(damage)) throw damage;
  }

  expected(what: string): never {
    const problem = this.value === undefined ? 'is missing' : `should be ${what}`;
    return this.fail(`${toPointer(this.path)} ${problem}`);
  }
}
