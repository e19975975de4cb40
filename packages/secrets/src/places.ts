import { mapPlaces, type Place } from '@mcpward/canonicalize/internal';
import { asObject, type Contract } from '@mcpward/model';

export function eachPlace(contract: Contract, visit: (text: string, place: Place) => void): void {
  mapPlaces(contract, (text, place) => {
    visit(text, place);
    return text;
  });
}

/** The same for a string of a pin and of the live contract. A list's items go by name, since their order may change. */
export function placeOf(contract: Contract, { path }: Place): string {
  let node: unknown = contract;
  const steps = path.map((key) => {
    node = Reflect.get(node as object, key);
    const { uri, name = uri } = asObject(node);
    return typeof key === 'number' && typeof name === 'string' ? name : key;
  });
  return JSON.stringify(steps);
}
