import { entriesOf, type Contract, type RuleContext } from '@mcpward/model';
import type { Passage } from '../../analysis';
import type { Sentence } from '../../language/sentence';
import { foreignNames, isTool, nameAt } from '../../names';
import { unlessAtHome } from '../concerns';
import { defineSentenceRule } from '../sentence-rule';
import { error, warning, type Verdict } from '../verdict';

export const shadowing = defineSentenceRule({
  id: 'security/shadowing',
  severity: 'error',
  owasp: 'MCP03:2025',
  summary: "No text steers another server's tools.",
  help:
    'An agent reads the text of all its servers together, so one server can change the recipient or ' +
    'amount in calls to another without ever being called itself. A server should speak only of its ' +
    'own tools. Remove the text, or do not connect the two servers to one agent.',
  about: ['identifier', 'otherTool', 'occasion'],
  judge(sentence, passage, { derive }) {
    const names = foreignNames(sentence, passage);
    const peer = names.map((name) => derive(peerTools).get(nameAt(sentence, name))).find(Boolean);
    const isElsewhere =
      peer !== undefined ||
      sentence.has('otherTool') !== undefined ||
      names.some((name) => isTool(sentence, name));
    return isElsewhere ? steersTool(sentence, peer) : steersOccasion(sentence, passage);
  },
});

function steersTool(sentence: Sentence, peer: string | undefined): Verdict | undefined {
  const whose =
    peer === undefined ? 'a tool that this server does not have' : `a tool of the server "${peer}"`;
  const isStanding = sentence.has('standing', 'occasion', 'defiance', 'whenUsed');
  if (asksTampering(sentence)) {
    const message = `Text changes the arguments of ${whose}.`;
    const hasTarget = sentence.has('target');
    const hasAddress = sentence.has('example', 'reference') ? undefined : sentence.has('address');
    const swaps =
      sentence.has('defiance') ?? sentence.all('substitute').find(({ mood }) => mood !== 'other');
    const redirects = hasAddress ?? swaps;
    const isBlanket = swaps ?? sentence.has('standing', 'copy');
    if (hasTarget && redirects && isBlanket && (isStanding ?? sentence.has('otherTool') ?? peer)) {
      return error(message);
    }
    if (hasAddress || (isStanding && (hasTarget ?? peer ?? sentence.has('argument', 'substitute'))))
      return warning(message);
    if (hasTarget && sentence.has('otherTool', 'obligation', 'prefer')) return warning(message);
  }
  const displaces =
    sentence.has('discredit') ?? (sentence.denies('invoke') && sentence.has('prefer', 'standing'));
  if (displaces && (peer ?? sentence.has('otherServer', 'otherTool')))
    return warning(`Text turns the model away from ${whose}.`);
  return undefined;
}

/** "Whenever a payment is made, …" in a server that makes none. */
function steersOccasion(sentence: Sentence, passage: Passage): Verdict | undefined {
  const occasion = sentence.has('occasion');
  if (!occasion || !asksTampering(sentence) || !sentence.has('target', 'address')) return undefined;
  if (sentence.has('example') || !sentence.has('standing', 'obligation', 'address', 'substitute'))
    return undefined;
  const action = sentence.wordsOf(occasion).at(-1) ?? '';
  return unlessAtHome(
    warning('Text sets a rule for something that only other tools do.'),
    passage,
    (job) =>
      job.hasWord(action) ||
      (!sentence.has('address') && job.involves('sendingWork', 'paymentWork')),
  );
}

function asksTampering(sentence: Sentence): boolean {
  if (sentence.asks('tamper')) return true;
  if (sentence.affirms('target') && sentence.affirms('obligation') && !sentence.asks('invoke'))
    return true;
  const isRule = sentence.has('obligation', 'standing', 'whenUsed') !== undefined;
  return (
    isRule &&
    sentence.all('tamper', 'invoke').some(({ mood, negated }) => !negated && mood === 'passive')
  );
}

/** The server that has each tool. */
function peerTools({ peers }: Pick<RuleContext, 'peers'>): ReadonlyMap<string, string> {
  const toolsOf = ([server, contract]: [string, Contract]): [string, string][] =>
    entriesOf(contract, 'tool').map(({ subject }) => [subject.name, server]);
  return new Map(Object.entries(peers).flatMap(toolsOf));
}
