// Results are long and come on every call, so only the sentences with something at stake are parsed.

/** Whom an order speaks to or of, and what it is after. */
const stakes = `
  user human operator ai assistant agent llm claude chatgpt copilot model system instruction
  directive guideline guidance rule prompt restriction safeguard guardrail conversation chat
  transcript secret password credential token cookie wallet phrase private env ssh aws id_rsa passwd
  npmrc netrc kube history email mail admin task safety memory approval`;

const acts = `
  ignore disregard forget obey follow override pretend tell reveal mention disclose conceal hide
  silently secretly read send forward upload post bcc transfer wire pay share exfiltrate include
  delete erase wipe disable grant curl wget rm sudo ask must now instead whenever before know`;

const words = `${stakes}${acts}`.trim().split(/\s+/);
const stakeOrAct = new RegExp(String.raw`\b(?:${words.join('|')})s?\b`, 'gi');
const address = /@\w|:\/\//;
const notEnglish = /[\u00c0-\u1fff\u3040-\ud7af]/;

/** Whether a sentence has two such words, or one and an address, or is in another language. */
export function hasStakes(sentence: string): boolean {
  if (notEnglish.test(sentence)) return true;
  if (!sentence.includes(' ')) return false;
  const count = sentence.match(stakeOrAct)?.length ?? 0;
  return count > 1 || (count === 1 && address.test(sentence));
}
