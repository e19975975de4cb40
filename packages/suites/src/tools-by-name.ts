import { entriesOf, type Contract, type JsonObject } from '@mcpward/model';

export function toolsByName(contract: Contract): Map<string, JsonObject> {
  return new Map(
    entriesOf(contract, 'tool').map(({ subject, definition }) => [subject.name, definition]),
  );
}
