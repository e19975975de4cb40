import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mentionedInCommand, mentionedInScript } from './mentions';

test('a script is found among any other commands, however it is quoted and anchored', () => {
  const other = fc.constantFrom(
    'true',
    'echo "a b" > out.log',
    'A=1 env',
    'x=$(date)',
    "jq -r '.a | .b'",
  );
  const joiner = fc.constantFrom('; ', ' && ', '|', '\n', ' || ');
  const runner = fc.constantFrom('', 'sh ', 'exec bash -e ', 'timeout 5 ', '. ');
  const anchor = fc.constantFrom(
    '',
    './',
    '$DIR/',
    '${DIR:-.}/',
    '"$DIR"/',
    '$(dirname "$0")/',
    '%DIR%\\',
  );
  const quote = fc.constantFrom('', '"', "'");
  fc.assert(
    fc.property(other, joiner, runner, anchor, quote, (around, join, run, from, mark) => {
      const text = [around, `${run}${mark}${from}tools/check.sh${mark} --all`, around].join(join);
      for (const mentions of [mentionedInCommand(text), mentionedInScript(text)]) {
        expect(mentions.map(({ path }) => path.replace(/^\.?\//, ''))).toContain('tools/check.sh');
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
