// For sibling packages only: nothing here is supported. This entry loads no validator.
export { compareRecordings } from './compare';
export { comparisonRules } from './comparison-rules';
export { openRecorder, type Recorder } from './recorder';
