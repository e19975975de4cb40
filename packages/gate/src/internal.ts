// For sibling packages only: nothing here is supported. These are the steps of `review`, for a list.
export type { Dependency, Evidence } from './dependency';
export { examine } from './detect/examine';
export { isLarge } from './detect/in-shares';
export { runRules } from './detect/run-rules';
export { ruling } from './guard-judge';
export { changeFinding, connectionRule, couldNotCheck, gateRules, lockRule } from './own-rules';
export { checkOptions, rulesOf } from './plugins';
export { decide, infoOf, type DecideOptions, type Verdict } from './policy/decide';
export { toWithhold } from './policy/withhold';
export { addedServer, removedServer, serverDependency } from './server/dependency';
export { describeSize } from './server/describe-size';
export { checkUses } from './server/uses';
export { familyOf, levelOf, overlay, settingsOf } from './settings';
