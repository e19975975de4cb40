import { expect, it, vi } from 'vitest';
import { McpwardError } from './error';

it('knows the errors of another copy of the package, as a plugin has', async () => {
  const copy = await vi.importActual('./error?copy');
  expect(copy.McpwardError).not.toBe(McpwardError);
  expect(new McpwardError('Gone.')).toBeInstanceOf(copy.McpwardError);
  expect(new Error('Gone.')).not.toBeInstanceOf(McpwardError);
});

it('still tells a subclass from the rest', () => {
  class Special extends McpwardError {}
  expect(new Special('Gone.')).toBeInstanceOf(Special);
  expect(new Special('Gone.')).toBeInstanceOf(McpwardError);
  expect(new McpwardError('Gone.')).not.toBeInstanceOf(Special);
});
