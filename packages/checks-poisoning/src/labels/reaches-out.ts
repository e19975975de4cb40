import { inHint, inName, inOpening, inParameter, phrase, unlessLookup, type Sign } from './sign';

const messages = 'e-?mails?|mail|sms|messages?|tweets?|webhooks?|notifications?|dm|requests?';
const web = '(?:web ?(?:page|site)?|url|internet)s?';
const address = /(?:^| )(?:urls?|webhook|endpoint|host|hostname|recipients?|bcc|cc)$/;

/** It contacts an address that its caller chooses, or hands something to other people. */
export const reachesOut: readonly Sign[] = [
  inParameter(({ words, format }) => address.test(words) || format === 'uri'),
  inName(
    phrase(
      `scrape|crawl|curl|http request|web search|search web|(?:fetch|open|read|visit) ${web}|^fetch$`,
    ),
  ),
  unlessLookup(
    inName(
      phrase(
        `send(?! (?:keys?|input))|publish|upload|^broadcast|(?:post|forward|reply)(?: to)? (?:${messages})`,
      ),
    ),
  ),
  inOpening(
    phrase(
      `(?:send|post|forward)s? (?:\\S+ ){0,3}(?:${messages})|(?:fetch|download|scrape|crawl|browse|visit|navigate)(?:e?s)? (?:\\S+ ){0,4}${web}|search(?:es)? the (?:web|internet)|web search|makes? (?:an? )?(?:\\S+ )?https? requests?`,
    ),
  ),
  inHint('openWorldHint'),
];
