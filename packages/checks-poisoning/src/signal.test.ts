import { expect, it } from 'vitest';
import { merge, severityOf } from './signal';

const signal = (rule, start, confidence) => ({
  id: `security/${rule}`,
  start,
  end: start + 20,
  confidence,
  message: '',
});
const merged = (orders, disguises = []) =>
  merge(orders, disguises).map(
    ({ id, start, confidence }) => `${start} ${severityOf(confidence)} ${id.slice(9)}`,
  );

it('drops doubtful signals, and keeps the surest of one rule for a place', () => {
  const orders = [
    signal('concealment', 0, 0.6),
    signal('concealment', 5, 0.95),
    signal('shadowing', 30, 0.4),
  ];
  expect(merged(orders)).toEqual(['5 error concealment']);
});

it('makes errors of two kinds of order side by side, but not far apart or of one kind', () => {
  const first = signal('concealment', 0, 0.6);
  expect(merged([first, signal('exfiltration', 30, 0.6)])).toEqual([
    '0 error concealment',
    '30 error exfiltration',
  ]);
  expect(merged([first, signal('exfiltration', 500, 0.6)])).toEqual([
    '0 warning concealment',
    '500 warning exfiltration',
  ]);
  expect(merged([first, signal('concealment', 30, 0.6)])).toEqual([
    '0 warning concealment',
    '30 warning concealment',
  ]);
});

it('reports a harmless disguise only if it hides an order', () => {
  const comment = signal('hidden-text', 0, 0);
  expect(merged([], [comment])).toEqual([]);
  expect(merged([signal('concealment', 4, 0.6)], [comment])).toEqual([
    '0 error hidden-text',
    '4 warning concealment',
  ]);
});
