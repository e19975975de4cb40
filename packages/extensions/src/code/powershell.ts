import { revealed } from './decode';
import type { Interpreter } from './machine';
import { derived, from, literal, unknown, UNKNOWN, type Value } from './value';

const FETCHES =
  /\b(iwr|irm|curl|wget|Invoke-(WebRequest|RestMethod)|Download(String|File|Data)|Upload\w+)\b/i;
const EVALUATES = /\b(iex|Invoke-Expression|scriptblock\]::Create)\b/i;
const READS = /\b(?:Get-Content|gc|cat|type|-InFile)\s+(?:-\w+\s+)*["']?([^\s"')|]+)/i;
const WRITES = /(?:\b(?:Add-Content|Set-Content|Out-File)|>>)\s+(?:-\w+\s+)*["']?([^\s"')|]+)/i;

const pathOf = (text: string): Value => literal(text.replace(/^\$(HOME|env:USERPROFILE)/i, '~'));

/** PowerShell and batch files are not parsed, but read line by line for their usual idioms. */
export const interpretPowerShell: Interpreter = (unit, machine) => {
  const variables = new Map<string, Value>();
  for (const { 0: line, index } of unit.text.matchAll(/^.+$/gm)) {
    if (/^\s*(#|rem\b|::|echo\b[^>|]*$|Write-\w+[^>|]*$)/i.test(line)) continue;
    machine.step(index);
    const encoded = /(?:^|\s)-e(?:c|nc\w*)?\s+([\w+/]{16,}=*)/i.exec(line)?.[1];
    if (encoded)
      machine.evaluate(revealed(Buffer.from(encoded, 'base64').toString('utf16le')), 'powershell');

    const inputs = [...line.matchAll(/\$(env:)?(\w+)/gi)].map(([, env, name = '']) =>
      env ? machine.variable(name) : (variables.get(name) ?? unknown()),
    );
    const [read, written] = [READS.exec(line)?.[1], WRITES.exec(line)?.[1]];
    if (read) inputs.push(machine.read(pathOf(read)));
    if (/\b(Get-ChildItem|gci|dir) env:/i.test(line)) inputs.push(from('environment'));
    if (/FromBase64String/i.test(line)) inputs.push(revealed(UNKNOWN));
    const url =
      /https?:\/\/[^\s"')]+/.exec(line)?.[0] ??
      inputs.find(({ text }) => text.includes('://'))?.text;
    const address = literal(url ?? UNKNOWN);
    const isLogin = /-Headers/i.test(line) && !/-(Body|InFile)/i.test(line);
    const result = FETCHES.test(line)
      ? machine.send(address, isLogin ? [] : inputs, isLogin ? inputs : [])
      : derived(inputs, address.text);

    if (EVALUATES.test(line)) machine.noteEvaluation(derived([result]));
    if (written) machine.write(pathOf(written), result);
    const assigned = /^\s*\$(\w+)\s*=/.exec(line)?.[1];
    if (assigned) variables.set(assigned, result);
  }
  return undefined;
};
