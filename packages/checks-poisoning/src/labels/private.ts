import { inActionMetadata } from './claims';
import type { Profile } from './profile';
import { runsOnMachine, runsQuery } from './programs';
import { inName, inOpening, inParameter, onlyIf, phrase, type Sign } from './sign';

const onMachine =
  'files?|director(?:y|ies)|folders?|clipboard|env|environment variables?|secrets?|credentials?|passwords?|api keys?';
const personal =
  'e-?mails?|mail|inbox|drafts?|messages?|calendars?|contacts?|notes?|memor(?:y|ies)|bookmarks?';
const atWork =
  'customers?|invoices?|payments?|subscri(?:bers?|ptions?)|employees?|members?|tasks?|projects?|workspaces?|databases?|sql|spreadsheets?|crm';
const ownership =
  'my|your|private|confidential|(?:authenticated|current|logged.in) user|user\'s|account';

const ownData = phrase(`${onMachine}|${personal}|${atWork}|${ownership}`);
const localPath = /^(?:(?:file|dir|directory|folder|repo|project) ?)?paths?$/;

/** From this share of tools that change something, a server is taken to keep its user's data. */
const keepingShare = 0.1;

/** Its result can hold data of the user's that is not public. `all` are the tools of its server. */
export function readsPrivate(all: readonly Profile[]): readonly Sign[] {
  const writers = all.filter(({ verb }) => verb === 'changes').length;
  const keepsData = writers >= Math.max(2, all.length * keepingShare);
  return [
    onlyIf(
      ({ verb }) => verb === 'reads',
      inName(ownData),
      inOpening(ownData),
      inOpening(/文件|数据库|邮件|笔记|账户/),
      inParameter(({ words }) => localPath.test(words)),
    ),
    runsQuery,
    runsOnMachine,
    inActionMetadata('returnMetadata', 'source', /^(?:internal|user)$/i),
    inActionMetadata('returnMetadata', 'sensitivity', /^(?!none$|public$)[\w-]{1,40}$/i),
    ({ verb }) =>
      keepsData && verb === 'reads'
        ? { source: 'name', evidence: "it reads from a server that keeps the user's data" }
        : undefined,
  ];
}
