import { expect, test } from 'vitest';
import { isSameRepository } from './repository';

const plain = 'https://github.com/acme/mailer';

test.each([
  'git+https://github.com/acme/mailer.git',
  'git://github.com/acme/mailer.git#main',
  'git+ssh://git@github.com/acme/mailer.git',
  'git+ssh://git@github.com:acme/mailer.git',
  'git@github.com:acme/mailer.git',
  'https://www.github.com/Acme/Mailer/',
  'github.com/acme/mailer',
  'github:acme/mailer',
  'acme/mailer',
])('%s is another spelling', (written) => {
  expect(isSameRepository(plain, written)).toBe(true);
});

test.each([
  'https://github.com/acme-inc/mailer',
  'https://github.com.example.com/acme/mailer',
  'https://github.com@example.com/acme/mailer',
  'https://github.com/acme/mailer/../../other/mailer',
  'gitlab:acme/mailer',
  undefined,
])('%s is another repository', (written) => {
  expect(isSameRepository(plain, written)).toBe(false);
});
