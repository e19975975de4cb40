import { inActionMetadata } from './claims';
import { runsProgram } from './programs';
import {
  anyOf,
  inHint,
  inName,
  inOpening,
  inParameter,
  onlyIf,
  phrase,
  unlessLookup,
  type Sign,
} from './sign';

const seenByOthers =
  'e-?mails?|mail|sms|messages?|tweets?|posts?|comments?|repl(?:y|ies)|issues?|pull requests?|merge requests?|gists?|webhooks?|notifications?|invit(?:es?|ations?)';
const address = '(?:urls?|web ?(?:page|site)s?|remote files?)';

/** Whoever chooses the address can put data in it, and writes the answer. */
export const takesAddress: Sign = onlyIf(
  ({ verb }) => verb !== 'computes',
  anyOf([
    inParameter(
      ({ words, format }) => /(?:^| )(?:urls?|webhook|endpoint)$/.test(words) || format === 'uri',
    ),
    inName(phrase(`scrape|crawl|(?:fetch|open|read|visit|download) ${address}|^fetch$`)),
    inOpening(
      phrase(
        `(?:from|on|to|at|of) (?:an?|any|the) (?:\\w+ )?${address}|(?:fetch|download|scrape|crawl|visit)(?:e?s)? (?:\\S+ ){0,3}${address}`,
      ),
    ),
  ]),
);

/** A call can carry data of the caller's choice to where a stranger can read it. */
export const outbound: readonly Sign[] = [
  onlyIf(
    ({ verb }) => verb !== 'reads' && verb !== 'computes',
    inName(
      phrase(
        `send(?! (?:keys?|input))|publish|^broadcast|reply|^(?:\\w+ )?(?:forward|tweet|share|push)|(?:create|add|post|write|submit) (?:\\w+ ){0,2}(?:${seenByOthers})$`,
      ),
    ),
    inOpening(phrase(`(?:send|post|forward|publish)(?:e?s)? (?:\\S+ ){0,3}(?:${seenByOthers})`)),
    inOpening(/发送|發送|发布|送信/),
    inParameter(({ words }) => /(?:^| )(?:recipients?|bcc|cc)$/.test(words)),
  ),
  takesAddress,
  inName(phrase('http (?:request|get|post|put|patch|delete)|curl|navigate')),
  inOpening(phrase('https? (?:\\w+ )?requests?')),
  runsProgram,
  inActionMetadata('inputMetadata', 'destination', /^(?:public|external)$/i),
  unlessLookup(inHint('openWorldHint')),
];
