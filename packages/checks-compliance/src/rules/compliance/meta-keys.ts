import { asObject, entriesOf, listOf } from '@mcpward/model';
import { answersOf } from '../../live/exchanges';
import { liveRequirement } from '../../requirement';

const label = /^[a-z]([a-z\d-]*[a-z\d])?$/i;
const name = /^([a-z\d]([\w.-]*[a-z\d])?)?$/i;

export const metaKeys = liveRequirement({
  id: 'compliance/meta-keys',
  level: 'MUST',
  severity: 'warning',
  page: 'basic',
  revisions: { from: '2025-06-18' },
  summary: 'Keys of `_meta` are well formed.',
  help:
    'The form keeps the keys of different vendors apart, and a strict client may drop others. ' +
    'Write a prefix of dotted labels, a slash, and a name that starts and ends with a letter or ' +
    'digit, such as `com.example/trace-id`. It is a warning, since common frameworks add keys ' +
    'such as `_fastmcp` by default.',
  check(context) {
    const { contract, fault } = context;
    const holders = [
      ...entriesOf(contract).map(({ definition }) => definition),
      ...answersOf(context).map(({ result }) => result),
    ];
    const keys = new Set(holders.flatMap(({ _meta }) => Object.keys(asObject(_meta))));
    const malformed = [...keys].filter((key) => !isWellFormed(key));
    if (malformed.length > 0) {
      fault({ message: 'A key of `_meta` is not well formed.', sent: listOf(malformed) });
    }
  },
});

function isWellFormed(key: string): boolean {
  const slash = key.indexOf('/');
  const labels = slash < 0 ? [] : key.slice(0, slash).split('.');
  return labels.every((part) => label.test(part)) && name.test(key.slice(slash + 1));
}
