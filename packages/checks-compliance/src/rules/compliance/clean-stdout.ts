import { isMessage } from '@mcpward/model';
import { connectionsOf } from '../../live/side-connections';
import { irregularitiesOf } from '../../live/wire';
import { liveRequirement } from '../../requirement';
import { pages } from '../../specification';

export const cleanStdout = liveRequirement({
  id: 'compliance/clean-stdout',
  level: 'MUST',
  page: pages.stdio,
  transports: ['stdio'],
  summary: 'Standard output holds nothing but MCP messages.',
  help:
    'Some clients skip other lines, and some disconnect. Send logs and banners to stderr, also ' +
    'those of libraries (dotenv prints one unless it is `quiet`), and write UTF-8 without a byte ' +
    'order mark, which costs a client the message behind it.',
  check(context) {
    const { fault } = context;
    const wire = connectionsOf(context).flatMap((each) => each.wire);
    const jsonLog = wire
      .flatMap((event) => (event.type === 'received' ? [event.message] : []))
      .find((value) => !(Array.isArray(value) ? value.some(isMessage) : isMessage(value)));
    const stray = irregularitiesOf(wire, 'not-json')[0] ?? jsonLog;
    if (stray !== undefined) {
      fault({ message: 'The server wrote something other than a message to stdout.', sent: stray });
    }
    const [marked] = irregularitiesOf(wire, 'byte-order-mark');
    if (marked !== undefined) {
      fault({ message: 'The server wrote a byte order mark to stdout.', sent: marked });
    }
  },
});
