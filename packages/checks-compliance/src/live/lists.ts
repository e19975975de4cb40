import {
  asArray,
  asObject,
  contractLists,
  nameOf,
  type ContractList,
  type Reply,
} from '@mcpward/model';
import { declares, type LiveCheck } from '../requirement';

export function declaredLists(context: LiveCheck): ContractList[] {
  return contractLists.filter(({ capability }) => declares(context, capability));
}

/** The names on one page of a list, in the order sent. */
export function namesOn(page: Reply, list: ContractList): string[] {
  return asArray(asObject(page.result)[list.member]).map((entry) => nameOf(entry, list));
}
