export { guardJudge, type JudgeOptions, type Ruling } from './guard-judge';
export { review, type Review, type ReviewOptions } from './review';
export type { IgnoreEntry, Policy, Settings } from './settings';
