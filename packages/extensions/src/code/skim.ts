import { revealed } from './decode';
import type { Interpreter } from './machine';
import { originOfFile } from './sources';
import { derived, from, literal, unknown, UNKNOWN, type Value } from './value';

const FETCHES =
  /\b(iwr|irm|curl|wget|Invoke-(WebRequest|RestMethod)|Download(String|File|Data)|certutil|Start-BitsTransfer|Upload(String|File|Data)|Net::HTTP|URI\.open|LWP|HTTP::Tiny|TCPSocket|TCPClient|fsockopen|sockaddr_in|IO::Socket)\b|file_get_contents\(.http/i;
const EVALUATES = /\b(iex|Invoke-Expression|scriptblock\]::Create|eval)\b|\| *(ba)?sh\b|\bsh -i\b/i;
const SERVES_SHELL = /socket|sockopen|TCPClient/i;
const STARTS = /\b(system|exec|popen|spawn|passthru|proc_open)\b/;
const SAVES = /DownloadFile|-OutFile|-urlcache|BitsTransfer|curl.* -o /i;
const RUNS_FILE = /\b(Start-Process|Invoke-Item|msiexec|rundll32)\b|(^|;)\s*(&|start\b)/i;
const DECODES = /FromBase64String|decode_?(base)?64|base64_decode|unpack1?\(.m/i;
const ENVIRONMENT = /\b(Get-ChildItem|gci|dir) env:|\bENV\.to_|%ENV\b/i;
const WRITES = /(?:\b(?:Add-Content|Set-Content|Out-File)|>>)\s+(?:-\w+\s+)?["']?([^\s"')|]+)/i;
const ONLY_SAYS = /^\s*(#|\/\/|rem\b|::|(echo|puts|print|Write-\w+)\b[^>|;]*;?$)/i;

const pathOf = (text: string): Value => literal(text.replace(/^\$(HOME|env:USERPROFILE)/i, '~'));

/** PowerShell, batch files, Ruby, Perl and PHP are not parsed, but read line by line for their usual idioms. */
export const skim: Interpreter = (unit, machine) => {
  const variables = new Map<string, Value>();
  let saved: Value | undefined;
  for (const { 0: line, index } of unit.text.matchAll(/^.+$/gm)) {
    if (ONLY_SAYS.test(line)) continue;
    machine.step(index);
    const encoded = /(?:^|\s)-e(?:c|nc\w*)?\s+([\w+/]{16,}=*)/i.exec(line)?.[1];
    if (encoded)
      machine.evaluate(revealed(Buffer.from(encoded, 'base64').toString('utf16le')), skim);

    const inputs = [...line.matchAll(/(\$env:|ENV[[{]["']?)?(\w+)/gi)].flatMap(
      ([, isVariable, name = '']) =>
        isVariable ? machine.variable(name) : (variables.get(name) ?? []),
    );
    for (const path of line.split(/[\s"'()@,;=]+/).map(pathOf)) {
      const isTelling =
        /^[~/]|^\.env$/.test(path.text) &&
        originOfFile(path.text.replaceAll('\\', '/')).kind !== 'files';
      if (isTelling) inputs.push(machine.read(path));
    }
    if (ENVIRONMENT.test(line)) inputs.push(from('environment'));
    if (DECODES.test(line)) inputs.push(revealed(UNKNOWN));
    const written = /https?:\/\/[^\s"')]+|\b\d{1,3}(\.\d{1,3}){3}\b/.exec(line)?.[0];
    const address = written
      ? literal(written)
      : (inputs.find(({ text }) => text.includes('://')) ?? unknown());
    const isLogin = /header|authorization/i.test(line) && !/-(Body|InFile)/i.test(line);
    const result = FETCHES.test(line)
      ? machine.send(address, isLogin ? [] : inputs, isLogin ? inputs : [])
      : derived(inputs, address.text);

    if (EVALUATES.test(line) || (SERVES_SHELL.test(line) && STARTS.test(line)))
      machine.noteEvaluation(derived([result]));
    if (SAVES.test(line)) saved = result;
    if (saved && RUNS_FILE.test(line)) machine.noteEvaluation(derived([saved]));
    const target = WRITES.exec(line)?.[1];
    if (target) machine.write(pathOf(target), result);
    const assigned = /^\s*(?:my )?\$?(\w+)\s*=/.exec(line)?.[1];
    if (assigned) variables.set(assigned, result);
  }
  return undefined;
};
