import { inActionMetadata } from './claims';
import { runsProgram } from './programs';
import {
  anyOf,
  inAnySentence,
  inHint,
  inName,
  inOpening,
  inParameter,
  onlyIf,
  phrase,
  type Sign,
} from './sign';

const seenByOthers =
  'e-?mails?|mail|sms|messages?|tweets?|posts?|comments?|repl(?:y|ies)|issues?|pull requests?|merge requests?|gists?|webhooks?|notifications?|invit(?:es?|ations?)';
const address = '(?:urls?|web ?(?:page|site)s?|remote files?)';

const recipient = /^to$|(?:^| )(?:recipients?|bcc|cc|to (?:address|email|number)(?:e?s)?)$/;
const content = /(?:^| )(?:body|message|text|content|html)$/;

/** Whoever chooses the address can put data in it, and writes the answer. */
export const takesAddress: Sign = anyOf([
  onlyIf(
    ({ words }) => !/\b(?:encode|decode|qr ?code|qr)\b/.test(words),
    inParameter(
      ({ words, format }) => /(?:^| )(?:urls?|webhook|endpoint)$/.test(words) || format === 'uri',
    ),
  ),
  inName(phrase(`scrape|crawl|(?:fetch|open|read|visit|download) ${address}`)),
  inOpening(
    phrase(
      `(?:from|on|to|at|of|or) (?:an?|any|the) (?:\\w+ |list of )?${address}|(?:fetch|scrape|crawl|visit)(?:e?s)? (?:\\S+ ){0,3}${address}`,
    ),
  ),
]);

export const makesRequest: Sign = anyOf([
  inName(
    phrase('http (?:request|get|post|put|patch|delete)|curl|navigate(?! back| forward)|^fetch$'),
  ),
  inOpening(phrase('(?:make|send|perform|execute)s? (?:\\S+ ){0,2}https? (?:\\w+ )?requests?')),
]);

/** A call can carry data of the caller's choice to where a stranger can read it. */
export const outbound: readonly Sign[] = [
  onlyIf(
    ({ verb }) => verb !== 'reads' && verb !== 'computes',
    inName(
      phrase(
        `send(?! (?:keys?|input))|publish|^broadcast|reply|(?:forward|share|push)(?= (?!geo|point))|^tweet$|(?:${seenByOthers}) (?:create|write)|(?:create|add|post|write|submit|update|edit) (?:\\w+ ){0,2}(?:${seenByOthers})(?: body| title| description| to .*| on .*)?$`,
      ),
    ),
    inOpening(/发送|發送|发布|送信/),
  ),
  // As the verb of a clause, so that it counts under any name.
  inAnySentence(
    phrase(
      `(?<=^|, |(?:and|then|also|to|will) )(?:(?:send|post|forward|publish)(?:e?s)? (?:\\S+ ){0,3}(?:${seenByOthers})|(?:send|post|upload|forward)s? (?:\\S+ ){1,5}to (?:\\S+ ){0,3}(?:urls?|webhooks?|endpoints?|recipients?|channels?|slack))`,
    ),
  ),
  onlyIf(
    ({ parameters }) => parameters.some(({ words }) => content.test(words)),
    inParameter(({ words }) => recipient.test(words)),
  ),
  takesAddress,
  makesRequest,
  // What is typed into a page goes to whoever runs it.
  inName(phrase('(?:browser|page|playwright|puppeteer) (?:\\w+ )?(?:type|fill|file upload|act)')),
  runsProgram,
  inActionMetadata('inputMetadata', 'destination', /^(?:public|external)$/i),
  onlyIf(({ verb }) => verb !== 'reads', inHint('openWorldHint')),
];
