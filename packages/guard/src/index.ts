export type {
  GuardClient,
  GuardEvent,
  GuardOptions,
  GuardVerdict,
  Order,
  ResultOptions,
} from './options';
export { startGuard, type Guard } from './start-guard';
