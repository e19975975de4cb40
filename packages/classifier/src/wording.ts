import { asObject } from '@mcpward/model';

const nameCharacters = /^[\p{Script=Latin}\d_$@.,:/#+*<>[\]-]{1,80}$/u;
const word = /\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})/gu;
const mostWordsInName = 6;
const fewestWordsInSentence = 4;

/** Whether a string is as short and plain as the name of a type. A sentence in snake case is not. */
export function isName(text: string): boolean {
  return nameCharacters.test(text) && (text.match(word) ?? []).length <= mostWordsInName;
}

/** Whether a string has several words with spaces between them. */
export function isSentence(text: string): boolean {
  const words = text.split(/\s+/).filter((one) => /^\p{L}+[.,:;!?]?$/u.test(one));
  return words.length >= fewestWordsInSentence;
}

/** The words of a name or a text, in lower case. */
export function wordsOf(text: string): string[] {
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').toLowerCase();
  return spaced.match(/[\p{L}\p{N}]+/gu) ?? [];
}

const deprecation =
  /(?:^|[.!\n] ?|[([*@])deprecated(?! \p{Ll})|\bthis (?:\w+ )?(?:is|has been) (?:now )?deprecated\b|^deprecated (?:in|since|alias|use)\b/iu;

/** Whether a tool, an argument or a schema says that it is itself deprecated. */
export function isDeprecated(definition: unknown): boolean {
  const { deprecated, description } = asObject(definition);
  if (deprecated === true) return true;
  return typeof description === 'string' && deprecation.test(description.trim());
}
