export { appsExtension, appSetting, belongsToApp, viewsNamedBy } from './apps';
export type { Change, DriftClass, Risk, Witness } from './change';
export type { Concern } from './concern';
export type {
  Answers,
  Connection,
  Ending,
  FollowOptions,
  HttpExchange,
  HttpResponse,
  Irregularity,
  OpenOptions,
  Reply,
  RequestOptions,
  WireEvent,
} from './connection';
export {
  contractLists,
  entriesOf,
  nameOf,
  pinnedLists,
  serverSubject,
  type Content,
  type Contract,
  type ContractList,
  type Entry,
  type PinnedList,
  type Prompt,
  type Resource,
  type ResourceTemplate,
  type Subject,
  type Tool,
  type View,
} from './contract';
export { bytesOf, claimsOn, isRead, pinnedFile, pinnedView } from './content';
export { McpwardError, messageOf, type Location } from './error';
export { isInteger, isNumber, type JsonNumber } from './exact-number';
export type { Excerpt } from './excerpt';
export {
  configKinds,
  opaqueKinds,
  proseKinds,
  type Extension,
  type ExtensionFile,
  type ExtensionPin,
  type Validation,
  type FileKind,
  type PinnedFile,
} from './extension';
export type { Collector, FactName, Facts, Launch, RecordedCalls, Timings } from './facts';
export type { Finding, Flow, FlowTool, Latency, PathStep, Severity } from './finding';
export { groupBy } from './group-by';
export { defaultHints, effectiveHint, type Hint } from './hints';
export { idOfPackage, type Artifact, type Identity } from './identity';
export {
  asArray,
  asObject,
  compareText,
  isObject,
  parsePointer,
  toPointer,
  type JsonObject,
} from './json';
export { stableJson, stringifyJson } from './json-text';
export type { Extent, Outline } from './outline';
export { describeSign, signKinds, signsIn } from './reach';
export type { Report, Result, Status } from './report';
export {
  errorCodes,
  isStateless,
  metaKeys,
  revisions,
  tasksExtension,
  type Revision,
} from './revisions';
export {
  definePlugin,
  defineRule,
  type ConnectionRule,
  type ConnectionRuleContext,
  type ContractRule,
  type Plugin,
  type Rule,
  type RuleContext,
  type RuleInfo,
} from './rule';
export { declaresSkills, filesOfSkills, manifestOf, rootOf, skillsExtension } from './skills';
export type { MaskedValue, Snapshot } from './snapshot';
export { choices, suggest } from './suggest';
export type { FlowRole, ToolLabel } from './tool-label';
export { usualExtensions, withoutUsualExtensions } from './usual-extensions';
export {
  challengeParameter,
  errorCodeOf,
  idOf,
  isEventStream,
  isMessage,
  isResourceOf,
  isSuccessStatus,
} from './wire';
export { listOf, plural } from './wording';
