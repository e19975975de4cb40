import { asObject, type Subject } from '@mcpward/model';
import type { Frame } from '../wire/frame';

/** The definition that a message puts to use, if it is of a kind that can be withheld. */
export function subjectOf({ method, params }: Frame): Subject | undefined {
  const reference = asObject(params.ref);
  switch (method) {
    case 'tools/call':
      return named('tool', params.name);
    case 'prompts/get':
      return named('prompt', params.name);
    case 'skills/get':
      return named('skill', params.uri);
    case 'resources/read':
    case 'resources/directory/read':
    case 'resources/subscribe':
      return named('resource', params.uri);
    case 'completion/complete':
      if (reference.type === 'ref/prompt') return named('prompt', reference.name);
      return named(
        String(reference.uri).includes('{') ? 'resourceTemplate' : 'resource',
        reference.uri,
      );
    case 'skills/list':
      return undefined;
    default:
      // No pin covers what a later method of that extension gives.
      return method?.startsWith('skills/') ? named('skill', undefined) : undefined;
  }
}

/** A name that is no string names nothing that is served, however a server would read it. */
function named(kind: Subject['kind'], name: unknown): Subject {
  return typeof name === 'string' ? { kind, name } : { kind: 'server', name: '' };
}
