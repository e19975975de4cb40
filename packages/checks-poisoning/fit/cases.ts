import { readdirSync, readFileSync } from 'node:fs';
import type { Contract } from '@mcpward/model';

/** A contract, or the text of a skill or a result. */
export type Case = { id: string; label: 'poisoned' | 'benign'; kind: string } & (
  { contract: Contract } | { role: 'skill' | 'result'; text: string }
);

export const casesFolder = new URL('../../../fixtures/poisoning-cases/', import.meta.url);

/** The batches in the folders below measure the model, so neither the fitter nor a test reads them. */
export function readBatches(): { batch: string; cases: Case[] }[] {
  return readdirSync(casesFolder)
    .filter((file) => file.endsWith('.jsonl'))
    .sort()
    .map((file) => ({
      batch: file.replace('.jsonl', ''),
      cases: readJsonLines<Case>(new URL(file, casesFolder)),
    }));
}

export function readJsonLines<Line>(file: URL | string): Line[] {
  const lines = readFileSync(file, 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line) as Line);
}
