export { callGate } from './call-gate';
export { poisoningPlugin } from './plugin';
export { scanContract, type ScanOptions } from './scan';
