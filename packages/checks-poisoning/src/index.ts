export { callGate } from './call-gate';
export { labelFlows, labelTool } from './labels';
export { poisoningPlugin } from './plugin';
export { scanContract, type ScanOptions } from './scan';
export type { Role } from './passages';
export { scanText, type TextFinding } from './scan-text';
