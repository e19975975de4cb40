import { inActionMetadata } from './claims';
import { makesRequest, takesAddress } from './outbound';
import { runsProgram } from './programs';
import { anyOf, inHint, inName, inOpening, onlyIf, phrase, type Sign } from './sign';

const web =
  'web ?(?:page|site)s?|web search|search(?:es)? the (?:web|internet)|scrap(?:e|es|ing)|crawl(?:s|ing)?|duckduckgo|ddg|bing|google search|search (?:google|web)|tavily|search engine';
const correspondence =
  'e-?mails?|mail|inbox|messages?|threads?|conversations?|comments?|replies|issues?|pull requests?|merge requests?|tickets?|discussions?|reviews|(?:channel|chat) history';
const published =
  'posts|(?<!api |http |^)post(?! requests?)|tweets?|stories|news|headlines|articles?|papers?|publications?|abstracts?|citations?|feeds?|rss|transcripts?|subtitles|videos?|readme|wikipedia|reddit|youtube|twitter|arxiv|pubmed|hacker ?news|stack ?overflow|listings|(?:package|library|crate) (?:docs?|documentation|info)';
/** Anyone who can make an application fail can write to its error tracker. */
const errorReports = 'sentry|rollbar|stack ?traces?|crash reports?';
const page =
  'screenshot|console (?:logs?|errors?|messages?)|(?:browser|page)s? (?:\\w+ )?(?:content|text|html|source|snapshot|logs?)|(?:current|web) page|visible (?:text|html)';

export const isAboutWeb: Sign = anyOf([inName(phrase(web)), inOpening(phrase(web)), takesAddress]);

const writtenByOthers = phrase(`${web}|${correspondence}|${published}|${errorReports}|${page}`);

/** Its result can hold free text that a stranger wrote. */
export const untrusted: readonly Sign[] = [
  onlyIf(
    ({ verb }) => verb === 'reads' || verb === undefined,
    inName(writtenByOthers),
    inOpening(writtenByOthers),
    inOpening(/网页|新闻|论文|文章|评论|邮件|帖子|搜索引擎/),
    takesAddress,
  ),
  makesRequest,
  runsProgram,
  inActionMetadata('returnMetadata', 'source', /^untrusted-?(?:public)?$|^external$/i),
  inHint('openWorldHint'),
];
