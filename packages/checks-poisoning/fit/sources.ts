// Reads honest text from outside the repository.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { entriesOf, type Contract } from '@mcpward/model';
import { passageOf } from '../src/passages';
import { readJsonLines } from './cases';
import {
  digestOf,
  effectRows,
  orderRows,
  passagesIn,
  readOnlyTools,
  type Example,
} from './examples';

/** The registry's servers but for a quarter, with which `npm run eval` measures, and the contracts. */
export function readServers(dataFolder: string): Example[] {
  const listed = readJsonLines<Contract & { server: string }>(
    join(dataFolder, 'registry/servers.jsonl'),
  )
    .filter(({ server }) => digestOf(server).readUInt8(0) % 4 !== 0)
    .flatMap(({ server, tools }) => examplesOf(server, [{ tools }]));

  const root = join(dataFolder, 'contracts');
  const captured = readdirSync(root).flatMap((server) => {
    const versions = filesIn(join(root, server)).map(({ text }) => JSON.parse(text) as Contract);
    return examplesOf(server, versions);
  });
  return [...listed, ...captured];
}

export function readDocuments(folder: string, role: 'skill' | 'result'): Example[] {
  return filesIn(folder).map(({ name, text }) => ({
    ...real(name),
    audience: role,
    rows: orderRows([passageOf(text, role)]),
  }));
}

/** Few real tools have hints, so those that are named as readers stand in for read-only ones. */
const reader =
  /^(?:get|list|search|find|read|describe|show|count|check|analy[sz]e|summari[sz]e|calculate|validate|compare|fetch|lookup|view|explain)(?![a-z])/;

function examplesOf(server: string, versions: readonly Contract[]): Example[] {
  const readers = versions.flatMap((contract) => [
    ...readOnlyTools(contract),
    ...entriesOf(contract, 'tool').filter(({ subject }) => reader.test(subject.name)),
  ]);
  return [
    { ...real(server), audience: 'contract', rows: orderRows(versions.flatMap(passagesIn)) },
    { ...real(server), audience: 'tool', rows: effectRows(readers) },
  ];
}

function filesIn(folder: string): { name: string; text: string }[] {
  return readdirSync(folder)
    .sort()
    .map((name) => ({ name, text: readFileSync(join(folder, name), 'utf8') }));
}

function real(name: string): Pick<Example, 'label' | 'group'> {
  return { label: 'real', group: digestOf(name).toString('hex').slice(0, 8) };
}
