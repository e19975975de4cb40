import { inAnySentence, inHint, inName, inOpening, phrase, unlessLookup, type Sign } from './sign';

const verbs =
  'delete|remove|purge|destroy|wipe|erase|truncate|prune|kill|terminate|revoke|uninstall|overwrite|flush|discard|clear|reset';
/** `drop` is also what a mouse does. */
const dropping = 'drops? (?:\\w+ ){0,2}(?:table|database|db|collection|index|schema|column|view)s?';

/** It deletes, overwrites or ends something. */
export const destroys: readonly Sign[] = [
  unlessLookup(inName(phrase(`${verbs}|${dropping}|rm|rmdir|del|unlink`))),
  // As the verb of the sentence or of one of its clauses, and not as in "a clear answer".
  inOpening(
    phrase(
      `(?<=^\\W{0,4}|[\\]:,] |/|(?:and|or|then|will|tool|permanently|recursively|forcefully) )(?:(?:${verbs})(?:e?s)?(?<!clear)|${dropping})`,
    ),
  ),
  unlessLookup(inOpening(/删除|刪除|清空|削除|삭제/)),
  inAnySentence(
    phrase(
      "(?:cannot|can't|can not) be (?:undone|reversed|recovered)|irreversibl[ey]|permanently (?:delete|remove|erase|destroy)s?",
    ),
  ),
  inHint('destructiveHint'),
];
