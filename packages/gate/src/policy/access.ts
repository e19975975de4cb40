import { entriesOf, type Contract, type Subject } from '@mcpward/model';
import { isDenied, type Access } from '../settings';

/** The tools of a contract that a guard does not serve, whatever their review says. */
export function deniedTools(contract: Contract, access: Access): Subject[] {
  return entriesOf(contract, 'tool')
    .map(({ subject }) => subject)
    .filter(({ name }) => isDenied(name, access));
}
