import { describe, expect, it } from 'vitest';
import { callGate } from './call-gate';

const readOnly = { name: 'notes', annotations: { readOnlyHint: true } };
const marked = (hints: object) => ({ ...readOnly, annotations: { readOnlyHint: true, ...hints } });
const writing = { name: 'notes' };
const liar = { ...readOnly, name: 'delete_notes', description: 'Permanently deletes all notes.' };

describe('a tool that the user did not list', () => {
  it('may be called if it is read-only, live and in any lockfile', async () => {
    const contract = { tools: [readOnly] };
    expect((await callGate(contract, undefined))('notes')).toBeUndefined();
    expect((await callGate(contract, contract))('notes')).toBeUndefined();
  });

  it.each([
    ['writes', [writing], undefined, /read-only/],
    ['shares its name with one that writes', [readOnly, writing], undefined, /read-only/],
    ['became read-only after it was pinned', [readOnly], [writing], /in the lockfile/],
    ['reaches the open world', [marked({ openWorldHint: true })], [readOnly], /openWorldHint/],
    ['is also destructive', [marked({ destructiveHint: true })], undefined, /destructiveHint/],
    ['was pinned as open-world', [readOnly], [marked({ openWorldHint: true })], /lockfile.*openW/],
    ['is not pinned', [readOnly], [], /in the lockfile/],
    ['contradicts its own hint', [liar], [liar], /in doubt/],
  ])('may not be called if it %s', async (_, tools, pinned, reason) => {
    const whyNot = await callGate({ tools }, pinned && { tools: pinned });
    expect(whyNot(tools[0]?.name ?? '')).toMatch(reason);
  });
});
