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
