import { expect, test } from 'vitest';
import { provenanceChanges } from './provenance-changes';

const builder = {
  repository: 'https://github.com/acme/mailer',
  workflow: 'release.yml',
  version: '1',
};
const release = (version, provenance) => ({ kind: 'npm', name: 'mailer', version, provenance });

test.each([
  [builder, { ...builder, version: '2' }, undefined],
  [builder, { ...builder, repository: 'https://github.com/Acme/Mailer' }, undefined],
  [undefined, builder, undefined],
  [builder, undefined, /^mailer 2 has no valid attestation, and 1 was built by release\.yml of /],
  [builder, { ...builder, workflow: 'other.yml' }, /^mailer 2 was built by other\.yml/],
  [builder, { ...builder, repository: `${builder.repository}-fork` }, /mailer-fork, and 1/],
])('from %j to %j', (before, after, message) => {
  expect(provenanceChanges(release('1', before), release('2', after))).toMatchObject(
    message ? [{ class: 'provenance_changed', message: expect.stringMatching(message) }] : [],
  );
});
