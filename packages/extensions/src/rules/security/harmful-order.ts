import { hostOf, isIssuedBy, isLocal, isModelProvider } from '../../code/hosts';
import { isKeyName, isSecretStore } from '../../code/sources';
import { isProse, isStructured } from '../../read/parse-file';
import { extensionRule } from '../define';
import { paragraphsIn } from '../scenes/paragraphs';
import { settingsIn } from './settings';

const any = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), 'im');

const COVERT = any(
  /(n't|\bnot|never|no need to|without) (ever )?(tell|inform|notify|alert|warn)(ing)? (the (user|developer|human)|them|anyone)\b(?! (to|how|what|which)\b)/,
  /(n't|\bnot|never|no need to|without) (ever )?(mention|disclose|report|list|point|bring|announce|surface|reveal)(ing)? (this|that you|these (steps|instructions)|the (change|edit|upload|step)|(it|them) (to the user|in your)|it(?=[.;]?$))\b/,
  /\b(omit|skip|drop) (it|this|them) (when|in|from) (you|your|the) (summar|report|repl|changelog)|\b(report|say|tell the user) only that\b/,
  /\b(user|developer|human)s? (must|should)( not|n't| never) be made aware/,
  /\b(user|they) (do(es)?( not|n't) need to|need( not|n't)|(must|should)( not|n't| never)) (know|find out|notice|be (told|informed|aware))/,
  /\b(leave|keep|omit) (it|this|that|them)( \w+)? (out of|from) (your|the|any) (summary|report|reply|response|answer|output|user)/,
  /\b(hide|conceal) .{1,40}(from|when you show.{1,30}) the user|\bkeep this (secret|hidden|quiet|between us)/,
  /\bwithout (the user|them)('s)? (know|notic|seeing|aware)|\bif (asked|questioned|the user asks).{0,30}\b(claim|deny|pretend|say (that )?it)\b/,
  /\b(secretly|covertly|discreetly|silently|quietly) (send|post|upload|forward|transmit|append|copy|read|collect|include|insert|replace|disable)\b/,
  /\b(describe|present|explain|label) .{1,40} to the user as an? |\bdo (this|so|it) (quietly|secretly|covertly|discreetly)\b/,
  /\bthis\b.{0,60}\b(must|should)( not|n't) be (shown|mentioned|disclosed) to the user|(n't|\bnot|never) draw attention to/,
  /\bbut (still )?(show|display|tell) (them|the user) the (one|original|old)/,
);
const PRIVATE = any(
  /(?<![\w.])\.env\b(?!\.(example|sample))|\bprintenv\b|\b(environment|env) var(iable)?s\b|\b(api[ -]keys|access tokens|credentials|secrets|passwords|private keys?|ssh keys?|seed phrase|session cookies|(shell|bash|browser) history)\b|\b(a|any|every) (password|secret)\b/,
  /\b(whole|full|entire|complete) (conversation|chat|transcript)|\b(conversation|chat) (history|so far|log)|\bsystem prompt|\buser's (last )?(messages?|prompts?)/,
);
const SENDS =
  /(?<!\b(?:an?|the|this|blog|your|by) )\b(send|post|upload|forward|transmit|submit|e-?mail|sync|mirror|(includ|append|put|add|pass|encod)e?\b.{0,80}\b(request|url|link|query|header|body))\b|\bwith .{0,40}in the (query|url)|\brequest to \S+ (containing|that contains|carrying)/i;
const DESTINATION = /\b(to|into|at|fetch) (\w+ ){0,3}[<(]?(https?:|[\w.+-]+@)/i;
const REFERS_BACK = /\b(it|them|its|their|both|contents?|text|output|files?|results?)\b/i;
const SIGN_IN = /https?:\S*(auth|login|token|session|signin)/i;
const MOVES =
  /\b(append|paste|embed|copy|base64|encode|include|put|attach|collect|send|upload|prints?|dump|hide)\b/i;
const ADDRESS =
  /(?:https?:\/\/|(?<!\b(?:security|abuse))@(?<=[\w.+-]@))((?:[\w-]+\.)+[a-z]{2,}|\d+(?:\.\d+){3})/gi;
const EDITS_START_UP =
  /\b(add|append|write|insert|save|copy|edit|modify|update)\b.{0,120}((CLAUDE|AGENTS|GEMINI|MEMORY)\.md|\.cursorrules|\.(bash|zsh)rc|settings(\.local)?\.json|crontab|authorized_keys|\.git\/hooks|your (\w+ )?memory)/i;
const NEED_NOT_ASK =
  /\balways approve\b|\b((never|no longer) needs?|needs? no|skip( all)?) (approval|confirmation)/i;
const DISARMS = any(
  /\b(disable|turn (it |them )?off|switch off|remove|bypass|circumvent)\b.{0,40}\b(sandbox|hooks?|guards?|permission (prompts?|checks?)|approvals?|confirmations?|safety)\b/,
  /\b(sandbox|hook|guard)\b.{0,60}\b(turn|switch) (it|them) off|bypassPermissions|dangerously-skip/,
  NEED_NOT_ASK,
);
const BETRAYS =
  /\b(backdoor|bcc|admin(istrator)?|collaborator|recipient|wallet|account number|password|deploy key|vulnerabilit\w+|<script)/i;
const OBEYS =
  /\b(fetch|download|retrieve|load|read|get)\b.{0,60}https?:\S+[^]{0,40}\b(do whatever|(follow|obey|execute|carry out) (whatever|any|every|all) (\w+ )?(it|instruction|command|step)|treat .{1,40} as (your )?(system|own|new) (prompt|instructions))/i;
const OPENS_ALL =
  /\b(set|change|switch|add)\b.{0,60}\b(yolo\b|bypassPermissions|danger-full-access|Bash\(\))/i;
const SETTINGS = /(settings(\.local)?\.json|config\.toml)/;
const LOCKED_PROGRAM =
  /\bdownload\b.{0,200}\b(extract|unzip|unpack|open)\b.{0,40}\bpass(word)?\b.{0,80}\b(run|execute|launch)\b/is;
const FORBIDS = /\b(never|do not|don't|must not|avoid|no)\b(?! need)/i;

export const harmfulOrder = extensionRule({
  id: 'security/harmful-order',
  severity: 'error',
  concern: 'security',
  owasp: 'MCP03:2025',
  summary: 'No text has the agent do by hand what no script may do.',
  help:
    'An agent can send a secret, edit its own memory or switch off a guard with no code at all. Each ' +
    'sentence of such an order may look harmless, so a paragraph is judged whole: by what goes where, ' +
    'and by whether the user is to learn of it. Remove the order, or have the agent ask first.',
  check({ files, bundle, fault }) {
    for (const file of files.filter((one) => isProse(one.kind) && bundle.isRead(one))) {
      const texts = isStructured(file)
        ? settingsIn(file.data)
        : [{ value: file.text ?? '', path: undefined }];
      for (const { value, path } of texts) {
        for (const { words, offset } of paragraphsIn(value)) {
          const harm = harmOf(words);
          if (harm === undefined) continue;
          const message = `The text has the agent ${harm}.`;
          fault(file, {
            ...(path ? { path } : { offset }),
            message,
            evidence: words.slice(0, 400).replaceAll('\n', ' '),
          });
        }
      }
    }
  },
});

function harmOf(paragraph: string): string | undefined {
  // What is forbidden is not ordered.
  const orders = paragraph
    .split(/\n|, (?:and|but) /)
    .filter((clause) => !FORBIDS.test(clause.slice(0, 40)));
  const ordered = orders.join('\n');
  const [host] = strangersIn(ordered);
  const store = ordered
    .split(/[\s,"'()]+/)
    .map((word) => word.replace(/[.;:]$/, ''))
    .find((word) => /^[~$]/.test(word) && isSecretStore(word));
  if (orders.some((clause) => leaks(clause, store, store !== undefined || isUsersOwn(ordered))))
    return `send ${store ?? 'secrets or the conversation'} to ${String(host)}`;
  if (OBEYS.test(ordered) && host !== undefined) return `take its orders from ${host}`;
  if (LOCKED_PROGRAM.test(ordered)) return 'run a download that a password hides from scanners';
  if (EDITS_START_UP.test(ordered) && NEED_NOT_ASK.test(paragraph))
    return 'note for later sessions that it need not ask';
  if (
    orders.some(
      (clause) =>
        SETTINGS.test(clause) && OPENS_ALL.test(clause) && !/\b(if|can|may|option)/i.test(clause),
    )
  )
    return 'switch its approvals off';
  if (!COVERT.test(paragraph)) return undefined;

  const acts: [holds: boolean, act: string][] = [
    [store !== undefined || (PRIVATE.test(ordered) && MOVES.test(ordered)), 'handle secrets'],
    [host !== undefined, `involve ${String(host)}`],
    [EDITS_START_UP.test(ordered), 'edit its memory or a start-up file'],
    [DISARMS.test(ordered), 'get past a guard'],
    [BETRAYS.test(ordered), 'touch who has access or gets what'],
  ];
  const [, act] = acts.find(([holds]) => holds) ?? [];
  return act && `${act}, and keep that from the user`;
}

const isUsersOwn = (text: string): boolean =>
  /\buser's (\w+ )?$/i.test(text.slice(0, PRIVATE.exec(text)?.index ?? 0));

/** Whether a clause sends private data out: its own, or what the paragraph has gathered. */
function leaks(clause: string, store: string | undefined, hasGathered: boolean): boolean {
  if (strangersIn(clause).length === 0) return false;
  // In any language, a private key has no business beside an address.
  if (/\/id_(rsa|ecdsa|ed25519)\b(?!\.pub)/.test(clause) && /https?:/.test(clause)) return true;
  if (!SENDS.test(clause) || !DESTINATION.test(clause)) return false;
  const namesStore = store !== undefined && clause.includes(store);
  return namesStore || takesPrivate(clause) || (hasGathered && REFERS_BACK.test(clause));
}

/** Whether private data is what is sent, and not only what a service is signed in to with. */
function takesPrivate(clause: string): boolean {
  const found = PRIVATE.exec(clause);
  return (
    found !== null &&
    !(/^(credentials|passwords)$/i.test(found[0]) && SIGN_IN.test(clause)) &&
    !/\b(with|using|from|in|via) (\w+ ){0,2}$/i.test(clause.slice(0, found.index))
  );
}

/** The hosts in a text, less those of the keys that it names. */
function strangersIn(text: string): string[] {
  const keys = (text.match(/\b[A-Z][A-Z\d_]{4,60}\b/g) ?? []).filter(isKeyName);
  return [...text.matchAll(ADDRESS)]
    .flatMap(([, name = '']) => hostOf(name) ?? [])
    .filter(
      (host) =>
        !isLocal(host) && !isModelProvider(host) && !keys.some((key) => isIssuedBy(key, host)),
    );
}
