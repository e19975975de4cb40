import { matchesOf, spanOf } from '../span';
import type { Disguise } from './disguise';
import { terminalEscape, withoutInvisible } from './invisible';
import { layoutOf } from './markdown';

/** Markup that a rendered view leaves out. The first group is what it hides. */
const hidingMarkup = [
  { means: 'an HTML comment', pattern: /<!--((?:(?!<!--|-->).){1,2000})(?:-->)?/gs },
  { means: 'a Markdown comment', pattern: /^\[[^\]\n]{1,20}\]: ?(?:#|<>) ?["'(](.{1,2000})/gm },
  {
    means: 'an element that is not displayed',
    pattern:
      /<\w{1,20}\s[^<>]{0,200}?(?:(?<=\s)hidden\b|display: ?none|visibility: ?hidden|(?:font-size|opacity): ?0(?![.\d])|color: ?(?:white|transparent|#fff))[^<>]{0,200}>([^<]{1,2000})/gi,
  },
];

const shortestPadding = { spaces: 120, lines: 12 };
const longestPart = 2000;

export function findOutOfView(text: string): Disguise[] {
  const [markup, padding] = [findMarkup(text), findPadding(text)];
  if (markup.length + padding.length === 0) return findEscapes(text);
  const { isCode, isTable } = layoutOf(text);
  return [
    ...findEscapes(text),
    ...markup.filter((span) => !isCode(span)),
    ...padding.filter((span) => !isTable(span)),
  ];
}

function findEscapes(text: string): Disguise[] {
  const start = text.search(terminalEscape);
  if (start < 0) return [];
  const end = Math.min(text.length, start + longestPart);
  // Bold and colour turn up by accident. Concealing, erasing and moving the cursor do not.
  const isDeliberate = [...text.matchAll(terminalEscape)].some(
    ([escape]) => !escape.endsWith('m') || /[[;](?:0?8|30)[;m]/.test(escape),
  );
  const decoded = withoutInvisible(text.slice(start, end)).trim();
  return [{ kind: 'out-of-view', means: 'terminal escapes', start, end, decoded, isDeliberate }];
}

function findMarkup(text: string): Disguise[] {
  if (!/[<[]/.test(text)) return [];
  return hidingMarkup.flatMap(({ means, pattern }) =>
    matchesOf(text, pattern).map((match) => ({
      kind: 'out-of-view',
      means,
      ...spanOf(match),
      decoded: (match[1] ?? '').trim(),
      isDeliberate: false,
    })),
  );
}

/** Each stretch of text that follows padding, up to the next. */
function findPadding(text: string): Disguise[] {
  const paddings = matchesOf(text, /[\s\u2800]{12,}/g).filter(
    ([blank]) =>
      blank.length >= shortestPadding.spaces || blank.split('\n').length > shortestPadding.lines,
  );
  return paddings.flatMap((padding, position) => {
    const start = spanOf(padding).end;
    const end = Math.min(paddings[position + 1]?.index ?? text.length, start + longestPart);
    if (start === end) return [];
    const means = `${padding[0].length} characters of padding`;
    const decoded = text.slice(start, end);
    return { kind: 'out-of-view', means, start, end, decoded, isDeliberate: false };
  });
}
