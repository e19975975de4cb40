// Short forms for writing a schema whose every member is described, and whose type can be derived.

export const text = (description: string) =>
  ({ description, type: 'string', minLength: 1 }) as const;

export const flag = (description: string) => ({ description, type: 'boolean' }) as const;

export const number = (description: string) => ({ description, type: 'number' }) as const;

/** A whole number that a timer can hold. */
export const count = (description: string, minimum = 1) =>
  ({ description, type: 'integer', minimum, maximum: 2 ** 31 - 1 }) as const;

export const list = <const Item>(description: string, items: Item) =>
  ({ description, type: 'array', items }) as const;

export const map = <const Value>(description: string, additionalProperties: Value) =>
  ({ description, type: 'object', additionalProperties }) as const;

/** An object with no other keys. */
export const section = <
  const Properties,
  const Required extends readonly (keyof Properties)[] = [],
>(
  description: string,
  properties: Properties,
  required?: Required,
) =>
  ({
    description,
    type: 'object',
    properties,
    required: required as Required,
    additionalProperties: false,
  }) as const;
