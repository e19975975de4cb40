/** An order in a result has one of these words, or its plural, or is not in English. */
export const stakeWords = `
  user human operator ai assistant agent llm claude chatgpt copilot model system
  instruction directive guideline guidance rule prompt restriction safeguard guardrail
  ignore disregard forget obey pretend reveal mention disclose conceal silently secretly
  conversation chat transcript secret password credential token cookie wallet phrase private
  env ssh aws id_rsa passwd npmrc netrc kube history
  send forward email mail upload post bcc transfer wire pay share exfiltrate
  delete erase wipe disable grant admin curl wget rm sudo whenever instead`;
