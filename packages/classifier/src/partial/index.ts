// A pin may be partial: it holds hashes for text, or an earlier format never recorded something.
// This folder alone knows that. It is an entry of its own, so using it loads no classifier.
export { lacksDescriptions, lacksParts, type Skip } from './gaps';
export { makeComparable, type Comparable, type ComparableOptions } from './make-comparable';
