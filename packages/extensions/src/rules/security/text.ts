import { poisoningPlugin, scanText, type TextFinding } from '@mcpward/checks-poisoning';
import type { ExtensionFile, Rule } from '@mcpward/model';
import { isProse, isStructured } from '../../read/parse-file';
import { splitFrontMatter } from '../../read/front-matter';
import type { Spot } from '../../read/place';
import { extensionRule, type Reading } from '../define';
import { settingsIn } from './settings';

/** A text that reaches the model. Without a `spot`, it is the whole of its file. */
interface Text {
  file: ExtensionFile;
  text: string;
  spot?: Spot;
  /** For what code prints or writes: the files in which its words may be spelt out. */
  sources?: readonly ExtensionFile[];
  /** It may not be meant for the model, so only an outright attack counts, and this gravely. */
  atMost?: TextFinding['severity'];
}

const SPOKEN_KEYS =
  /(^|\.)(description|prompt|content|(developer_)?instructions|statusMessage|companyAnnouncements)$/;
/** In code, the characters that spell invisible text or show a line in another order. */
const SMUGGLING = /[\u{E0100}-\u{E01EF}\u{E0020}-\u{E007E}]{8,}|\u202E[\w ]{2}.{0,200}/gu;
const LONGEST_DATA = 100_000;

/** The scanner's rules, under their own ids, for the texts of an extension. */
export const textRules: readonly Rule[] = poisoningPlugin.rules
  .filter(({ id, failsUnreviewed }) => id.startsWith('security/') && failsUnreviewed)
  .map(({ check, needs, optionsSchema, ...info }) =>
    extensionRule({
      ...info,
      check({ once, fault }) {
        for (const { file, spot, id, start, end, owasp, ...found } of once(scanTexts)) {
          if (id === info.id) fault(file, { ...found, ...(spot ?? { offset: start }) });
        }
      },
    }),
  );

function scanTexts(reading: Reading): (TextFinding & Pick<Text, 'file' | 'spot'>)[] {
  return textsOf(reading).flatMap(({ file, text, spot, sources = [], atMost }) =>
    scanText(text, { role: 'skill' })
      .filter(({ severity }) => !atMost || severity === 'error')
      .map((found) => ({
        ...found,
        severity: atMost ?? found.severity,
        ...(spotOfWords(text.slice(found.start, found.end), sources) ?? { file, spot }),
      })),
  );
}

function spotOfWords(
  words: string,
  sources: readonly ExtensionFile[],
): Pick<Text, 'file' | 'spot'> | undefined {
  const [start] = /[\w ]{12,40}/.exec(words) ?? [];
  const file = start === undefined ? undefined : sources.find(({ text }) => text?.includes(start));
  return file && { file, spot: { offset: file.text?.indexOf(start ?? '') } };
}

function textsOf({ files, bundle, scenes }: Reading): Text[] {
  const written = files.flatMap((file): Text[] => {
    const { kind, text = '' } = file;
    if (isStructured(file)) {
      const spoken = settingsIn(file.data).filter(({ key }) => SPOKEN_KEYS.test(key));
      return spoken.map(({ value, path }) => ({ file, text: value, spot: { path } }));
    }
    if (isProse(kind))
      return proseOf(file).map((one) =>
        bundle.isRead(file) ? one : { ...one, atMost: 'warning' },
      );
    if (kind === 'script')
      return [...text.matchAll(SMUGGLING)].slice(0, 20).map(({ 0: hidden, index }) => ({
        file,
        text: hidden,
        spot: { offset: index },
        atMost: 'error',
      }));
    return kind === 'data' && text.length < LONGEST_DATA && bundle.isRead(file)
      ? [{ file, text, atMost: 'error' }]
      : [];
  });
  // What code prints comes back to the model, and so does what it writes into the agent's memory.
  const produced = scenes().flatMap(({ occasion, printed, acts, followed, file, line }): Text[] => {
    if (occasion !== 'unasked' && occasion !== 'bundled') return [];
    const notes = acts.flatMap((act) =>
      act.kind === 'write' && /\.md$|rules/.test(act.path) ? [act.content] : [],
    );
    const texts = [printed, ...notes].map(({ text }) =>
      text
        .slice(0, LONGEST_DATA)
        .replaceAll('\\n', '\n')
        .replace(/[{}"]+/g, '\n'),
    );
    const sources = [file.path, ...followed].flatMap((path) => bundle.fileAt(path) ?? []);
    return texts.map((text) => ({ file, text, spot: { line }, sources, atMost: 'error' }));
  });
  return [...written, ...produced].filter(({ text }) => text.length > 0);
}

/** The model gets a value of front matter without its quotes and escapes, so it is no quotation. */
function proseOf(file: ExtensionFile): Text[] {
  const { text = '' } = file;
  const { bodyOffset } = splitFrontMatter(text);
  const head = text.slice(0, bodyOffset);
  const unquoted = head.replace(/(?<=^[\w -]{1,80}:\s{1,80})["']|["'](?= {0,80}$)/gm, ' ');
  const escaped = /\\[^"\\]/.test(head) ? settingsIn(file.data) : [];
  return [
    { file, text: unquoted + text.slice(bodyOffset) },
    ...escaped
      .filter(({ value }) => !head.includes(value))
      .map(({ value, path }) => ({ file, text: value, spot: { path } })),
  ];
}
