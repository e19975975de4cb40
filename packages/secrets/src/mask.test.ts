import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { Secrets } from '.';

it('masks a bundle of keys that is too large for one pattern, whole and by the line', () => {
  const lines = Array.from({ length: 2200 }, (_, index) =>
    createHash('sha384').update(String(index)).digest('base64'),
  );
  const secrets = new Secrets();
  secrets.add('SIGNING_KEY', lines.join('\n'));
  const masked = secrets.mask(`whole: ${lines.join('\n')}; last: ${lines.at(-1)}.`);
  expect(masked.replaceAll('${SIGNING_KEY}', '')).toBe('whole: ; last: .');
  expect(secrets.mask(masked)).toBe(masked);
});
