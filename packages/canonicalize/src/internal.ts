// For sibling packages only: nothing here is supported.
export { canonicalDefinition, sameDefinition } from './canonical-form';
export { canonicalSchema } from './canonical-schema';
export { checkDepth, serverDefinition } from './definitions';
export { differingEntries, sameContract, type DifferingEntry } from './differences';
export { digestDefinition, hashText } from './digest';
export { rewrite } from './json';
export { mapPlaces, type Place } from './places';
export { canonicalProse, proseKeywords } from './prose';
export { newStrings, newTexts, textsOf, type ContractText, type Text } from './texts';
export { masker, maskVolatile, volatilePlaceholder } from './volatile';
