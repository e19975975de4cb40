// For rules that read or compare JSON values: a number keeps its digits, however many it has.
export { compareNumbers, isExactNumber, nearestFinite, parseNumber } from './exact-number';
export { cloneJson, isContainer, mapLeaves, roundNumbers, sameJson } from './json';
export { hasExactNumber, parseJson, tryParseJson } from './json-text';
export { limits, nestsTooDeep } from './limits';
export { mayBeRounded } from './rounded';
