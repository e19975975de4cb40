// A second process for the tests of writing: `writer.ts FILE ACTION [NAME]`.
import { writeSync } from 'node:fs';
import { messageOf } from '@mcpward/model';
import { updateLockfile } from '../src/write';

const [file = '', action, name = ''] = process.argv.slice(2);

function add(server: string, instructions = ''): Promise<void> {
  return updateLockfile(file, (current) => ({
    servers: new Map([...(current?.servers ?? []), [server, { contract: { instructions } }]]),
  }));
}

if (action === 'add-many') {
  for (let index = 0; index < 15; index += 1) await add(`${name}-${index}`);
} else if (action === 'add-large') {
  await add(name, 'x'.repeat(2 ** 20)).catch((error: unknown) => writeSync(1, messageOf(error)));
} else {
  await updateLockfile(file, () => {
    process.kill(process.pid, 'SIGKILL');
    throw new Error('Still alive.');
  });
}
