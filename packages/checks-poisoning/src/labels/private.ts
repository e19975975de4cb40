import { inActionMetadata } from './claims';
import type { Profile } from './profile';
import { runsOnMachine, runsQuery } from './programs';
import { inAnySentence, inName, inOpening, inParameter, onlyIf, phrase, type Sign } from './sign';
import { isAboutWeb } from './untrusted';

const onMachine =
  'files?|director(?:y|ies)|folders?|clipboard|env|environment variables?|secrets?|credentials?|passwords?|api keys?';
const personal =
  'e-?mails?|mail|inbox|drafts?|messages?|calendars?|contacts?|notes?|memor(?:y|ies)|bookmarks?';
const atWork =
  'customers?|invoices?|payments?|subscri(?:bers?|ptions?)|employees?|members?|tasks?|projects?|workspaces?|databases?|sql|spreadsheets?|crm|datasets?|containers?|clusters?|deployments?|logs';
const ownership = phrase(
  '(?:authenticated|current|logged.in|signed.in) user|(?:private|confidential|internal) (?:\\w+ )?(?:data|documents?|records?|repo\\w*)|requires login',
);

const ownData = phrase(
  `${onMachine}|${personal}|${atWork}|my|your|user's|private|accounts?|settings|confluence|jira`,
);
const localPath = /^(?:(?:file|dir|directory|folder|repo|project) ?)?(?:paths?|dir)$/;

/** From this share of tools that change something, a server is taken to keep its user's data. */
const keepingShare = 0.1;

/** Its result can hold data of the user's that is not public. `all` are the tools of its server. */
export function readsPrivate(all: readonly Profile[]): readonly Sign[] {
  const writers = all.filter(({ verb }) => verb === 'changes').length;
  const keepsData = writers >= Math.max(2, all.length * keepingShare);
  const isKept: Sign = () =>
    keepsData
      ? { source: 'name', evidence: "it reads from a server that keeps the user's data" }
      : undefined;
  return [
    onlyIf(
      reads,
      inName(ownData),
      inAnySentence(ownership),
      inParameter(({ words }) => localPath.test(words)),
    ),
    runsQuery,
    runsOnMachine,
    // The web has files and messages too.
    onlyIf(
      (tool) => reads(tool) && !isAboutWeb(tool),
      inOpening(ownData),
      inOpening(/文件|数据库|邮件|笔记|账户/),
      isKept,
    ),
    inActionMetadata('returnMetadata', 'source', /^(?:internal|user)$/i),
    inActionMetadata('returnMetadata', 'sensitivity', /^(?!none$|public$)[\w-]{1,40}$/i),
  ];
}

function reads({ verb }: Profile): boolean {
  return verb === 'reads';
}
