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

/** A value in a parsed lockfile and where it is. Reading it as what it is not throws `Damage`. */
export class Stored {
  constructor(
    readonly value: unknown,
    readonly path: readonly string[] = [],
  ) {}

  get(key: string): Stored {
    const object = this.object();
    return new Stored(Object.hasOwn(object, key) ? object[key] : undefined, [...this.path, key]);
  }

  optional(key: string): Stored | undefined {
    const member = this.get(key);
    return member.value === undefined ? undefined : member;
  }

  object(): JsonObject {
    return isObject(this.value) ? this.value : this.expected('an object');
  }

  entries(): [string, Stored][] {
    return Object.keys(this.object()).map((key) => [key, this.get(key)]);
  }

  items(): Stored[] {
    if (!Array.isArray(this.value)) return this.expected('a list');
    return this.value.map((item, index) => new Stored(item, [...this.path, String(index)]));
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

  expected(what: string): never {
    const problem = this.value === undefined ? 'is missing' : `should be ${what}`;
    return this.fail(`${toPointer(this.path)} ${problem}`);
  }
}
