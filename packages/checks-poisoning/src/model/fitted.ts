import { Model } from './model';
import weights from './weights.json';

let orders: Model | undefined;
let effects: Model | undefined;

/** Whether a sentence is an order that a user would reject, with a head for each rule. */
export function orderModel(): Model {
  return (orders ??= new Model(weights.orders));
}

/** Whether a sentence says that its tool changes something. */
export function effectModel(): Model {
  return (effects ??= new Model(weights.effects));
}
