export { canonicalizeContract } from './canonical-form';
export { checkDepth } from './definitions';
export { digestContract, digestDefinition } from './digest';
export { textsBySubject, textsOf } from './texts';
export { maskVolatile } from './volatile';
