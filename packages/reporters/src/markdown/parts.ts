import { clip } from '../text/clip';
import type { Level } from '../view/results';
import { code } from './escape';

export const longestCell = 300;

export const icons: Record<Level, string> = {
  error: '🛑',
  fail: '❌',
  warn: '⚠️',
  note: 'ℹ️',
  skip: '⏭️',
  pass: '✅',
};

export function shortCode(text: string): string {
  return code(clip(text, longestCell));
}

export function tableRow(cells: readonly string[]): string {
  return `| ${cells.join(' | ')} |`;
}

export function table(headings: readonly string[], rows: readonly string[]): string {
  if (rows.length === 0) return '';
  return [tableRow(headings), tableRow(headings.map(() => '---')), ...rows].join('\n');
}
