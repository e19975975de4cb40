export { callGate } from './call-gate';
export { poisoningPlugin } from './plugin';
export { scanContract, type ScanOptions } from './scan';
export { scanText, type Role, type TextFinding } from './scan-text';
