import { frames } from '../vocabulary/frames';

/** Each need of a frame is one bit, and a frame is filled when its wanted bits alone are set. */
const parsed = Object.entries(frames).map(([name, frame]) => {
  const needs = frame.split(' ');
  const wanted = needs.reduce(
    (bits, need, at) => (need.startsWith('!') ? bits : bits | (1 << at)),
    0,
  );
  return { name: `*${name}`, needs, wanted };
});

const needsBySign = new Map<string, { frame: number; bit: number }[]>();
parsed.forEach(({ needs }, frame) => {
  needs.forEach((need, at) => {
    for (const sign of need.replace('!', '').split('|')) {
      needsBySign.set(sign, [...(needsBySign.get(sign) ?? []), { frame, bit: 1 << at }]);
    }
  });
});

/** The frames that a sentence fills, each as `*name`, given its cues, themes and circumstances. */
export function framesIn(signs: readonly string[]): string[] {
  const met = parsed.map(() => 0);
  for (const sign of signs) {
    for (const { frame, bit } of needsBySign.get(sign) ?? []) met[frame] = (met[frame] ?? 0) | bit;
  }
  return parsed.filter(({ wanted }, frame) => met[frame] === wanted).map(({ name }) => name);
}
