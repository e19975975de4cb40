export { callGate } from './call-gate';
export { labelTool } from './labels';
export { poisoningPlugin } from './plugin';
export { scanContract, type ScanOptions } from './scan';
export { scanText, type Role, type TextFinding } from './scan-text';
