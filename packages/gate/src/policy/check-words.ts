import { driftClasses } from '@mcpward/classifier';
import { McpwardError, suggest } from '@mcpward/model';
import { flowRoles } from '@mcpward/model/internal';
import { driftSettings, levelOf, type Settings } from '../settings';

const levels = ['error', 'warning', 'info', 'off'];
const risks = ['high', 'medium', 'low'];
const classes = Object.keys(driftClasses);

/** A policy that no config schema has seen may hold a misspelt word, which must not lower a verdict. */
export function checkWords(settings: Settings): void {
  const { fail_on: failOn = [], severity = {} } = driftSettings(settings);
  for (const id of Object.keys(settings.rules ?? {}))
    check(`rules.${id}`, levelOf(id, settings), levels);
  for (const [tool, roles] of Object.entries(settings.labels ?? {}))
    for (const role of roles) check(`labels.${tool}`, role, Object.keys(flowRoles));
  for (const word of [failOn].flat())
    check('checks.drift.fail_on', word, word === failOn ? risks : classes);
  for (const [name, risk] of Object.entries(severity)) {
    check('checks.drift.severity', name, classes);
    check(`checks.drift.severity.${name}`, risk, risks);
  }
}

function check(place: string, word: string | undefined, known: readonly string[]): void {
  if (word === undefined || known.includes(word)) return;
  throw new McpwardError(`${place} cannot be "${word}".`, { remedy: suggest(word, known) });
}
