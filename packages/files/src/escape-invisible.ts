/**
 * Controls, format characters, unusual spaces, fillers, variation selectors, tags and private use.
 * They are spelled out because `\p{…}` grows with the runtime, and the bytes must not depend on it.
 */
const invisibleRanges = `
  7F-A0 AD 34F 600-605 61C 6DD 70F 890-891 8E2 115F-1160 1680 17B4-17B5 180B-180F 2000-200F
  2028-202F 205F-206F 2800 3000 3164 E000-F8FF FDD0-FDEF FE00-FE0F FEFF FFA0 FFF0-FFFF
  110BD 110CD 13430-1343F 1BCA0-1BCA3 1D159 1D173-1D17A E0000-10FFFF`;

const invisible = new RegExp(
  `[${invisibleRanges.replace(/\w+/g, '\\u{$&}').replace(/\s/g, '')}]`,
  'gu',
);

/** Rewrites JSON text so that a reviewer sees every character. Its value stays the same. */
export function escapeInvisible(json: string): string {
  return json.replace(invisible, (character) => character.split('').map(escapeUnit).join(''));
}

function escapeUnit(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
