// For sibling packages only: nothing here is supported. These are the steps of `review`, for a list.
export {
  commandRules,
  handshakeRule,
  importRule,
  inputRule,
  reviewRule,
  unguardedRule,
} from './command-rules';
export type { Dependency, Evidence } from './dependency';
export { examine } from './detect/examine';
export { runRules } from './detect/run-rules';
export { createRuler } from './guard-judge';
export { connectionRule, couldNotCheck, gateRules, lockRule } from './own-rules';
export { checkOptions, rulesOf } from './plugins';
export { decide, infoOf, type DecideOptions, type Verdict } from './policy/decide';
export { reviewsNamedBy } from './policy/review-id';
export { instabilities, lateTools } from './policy/stability';
export { toWithhold } from './policy/withhold';
export { addedServer, removedServer, serverDependency } from './server/dependency';
export { describeSize } from './server/describe-size';
export { samplingFindings } from './server/sampling';
export { holdsStart, unstartedServer } from './server/unstarted';
export { checkUses, missingPins } from './server/uses';
export { familyOf, isDenied, levelOf, overlay, settingsOf } from './settings';
export { closestKind, pinNameFor, serverOfPin } from './client-pins';
export { offeredPin } from './offered-pin';
