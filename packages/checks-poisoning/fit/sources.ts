import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { entriesOf, type Contract } from '@mcpward/model';
import { passageOf } from '../src/passages';
import { readJsonLines } from './cases';
import { contractRows, digestOf, effectRows, orderRows, type Example } from './examples';

/** A quarter of the real servers is never fitted on, so that `npm run eval` can measure with it. */
export function isHeldOut(server: string): boolean {
  return digestOf(server).readUInt8(0) % 4 === 0;
}

/** Few real tools have hints, so those that are named as readers stand in for read-only ones. */
const reader = /^(?:get|list|search|find|read|describe|show|count|check)(?![a-z])/;

/** Each line of the file is `{ server, tools }`. */
export function readServers(file: string): Example[] {
  return readJsonLines<Contract & { server: string }>(file)
    .filter(({ server }) => !isHeldOut(server))
    .flatMap(({ server, tools }): Example[] => {
      const readers = entriesOf({ tools }, 'tool').filter(({ subject }) =>
        reader.test(subject.name),
      );
      return [
        { ...real(server), audience: 'contract', rows: contractRows({ tools }) },
        { ...real(server), audience: 'tool', rows: effectRows(readers) },
      ];
    });
}

export function readDocuments(folder: string, role: 'skill' | 'result'): Example[] {
  return readdirSync(folder)
    .sort()
    .map((name) => {
      const passage = passageOf(readFileSync(join(folder, name), 'utf8'), role);
      return { ...real(name), audience: role, rows: orderRows([passage]) };
    });
}

function real(name: string): Pick<Example, 'label' | 'group'> {
  return { label: 'real', group: digestOf(name).toString('hex').slice(0, 8) };
}
