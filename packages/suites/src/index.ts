export { collectCaseRuns } from './cases/run-cases';
export type { Suite, SuiteCase, SuiteOptions } from './cases/suite';
export { suitesPlugin } from './plugin';
export { collectRecordedCalls } from './recording/collect';
export { runSuites, SuiteFailure, type CaseResult } from './run-suites';
export { collectTimings, type LatencySettings } from './sampling/timings';
