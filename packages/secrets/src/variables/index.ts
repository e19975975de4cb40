// For sibling packages only: `${NAME}` as configs and suite files write it.
export { createExpander, expandKnown, type Expand } from './expander';
export { escapeVariables, expandVariables, valuesIn } from './syntax';
