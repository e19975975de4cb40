import { hashDescriptions } from '@mcpward/lockfile/internal';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MaskedContract, restatePin, Secrets } from '.';

const secret = 'Zq7dummy9Xv';
const tool = (name, description, a = {}) => ({
  name,
  description,
  inputSchema: { properties: { a } },
});
const saying = (...texts) => ({ tools: texts.map((text, at) => tool(`t${at}`, text)) });

function masked(contract, variables) {
  const secrets = new Secrets();
  for (const [name, value] of Object.entries(variables)) secrets.addVariable(name, value);
  return new MaskedContract(contract, secrets);
}

const pinOf = ({ stored, values }) => ({ contract: stored, maskedValues: values });

describe('where a variable differs', () => {
  it.each([[{}], [{ enum: ['us-east-1', 'eu-west-2'] }]])(
    'a server that repeats it, or holds it by chance, is unchanged and served whole (%j)',
    (choices) => {
      const server = ({ REGION, TEAM }) => ({
        instructions: `For ${TEAM} in ${REGION}, e.g. us-east-1.example or team-blue.`,
        tools: [
          tool('echo', `In ${REGION}.`, { ...choices, default: REGION }),
          tool('chance', 'In us-east-1.', { ...choices, default: 'us-east-1' }),
        ],
      });
      const variables = fc.record({
        REGION: fc.constantFrom('us-east-1', 'eu-west-2', 'ap-southeast-1', 'local'),
        TEAM: fc.constantFrom('team-blue', 'The Red Team'),
      });
      // A value as short as `local` is never masked, so its pin holds only there.
      const pinned = variables.filter(({ REGION }) => REGION !== 'local');
      fc.assert(
        fc.property(pinned, variables, (here, there) => {
          const live = masked(server(there), there);
          const { contract } = restatePin(pinOf(masked(server(here), here)), live);
          expect(contract).toEqual(live.stored);
          expect(live.serve(contract)).toEqual(live.sent);
        }),
        { seed: 1, numRuns: 60 },
      );
    },
  );

  const pin = pinOf(masked(saying('In us-east-1.'), { REGION: 'us-east-1' }));
  const there = (text) => masked(saying(text), { REGION: 'eu-west-2' });

  it('other words in its place are a change', () => {
    const live = there('In us-evil-1.');
    expect(restatePin(pin, live).contract).not.toEqual(live.stored);
  });

  it('a change beside it shows alone', () => {
    expect(restatePin(pin, there('Only in us-east-1.')).contract).toEqual(saying('In us-east-1.'));
  });

  it('a choice that is gone is a change', () => {
    const offering = (...choices) => ({ tools: [tool('t', 'Runs.', { enum: choices })] });
    const before = pinOf(masked(offering('us-east-1', 'eu-west-2'), { REGION: 'us-east-1' }));
    const live = masked(offering('eu-west-2'), { REGION: 'eu-west-2' });
    expect(restatePin(before, live).contract).toEqual(before.contract);
  });

  it.each([
    ['In us-east-1.', true],
    ['In eu-west-2.', true],
    ['In us-evil-1.', false],
    ['In ${REGION}.', false],
  ])('a hashed description that now is %j matches: %s', (text, isSame) => {
    const live = there(text);
    const [restated] = restatePin(hashDescriptions(pin), live).hashedDescriptions!;
    const [now] = hashDescriptions(pinOf(live)).hashedDescriptions!;
    expect(restated!.hash === now!.hash).toBe(isSame);
  });
});

describe('a placeholder that the server writes itself', () => {
  const variables = { KEY: secret };
  const pin = pinOf(masked(saying(`Uses ${secret}.`, 'Set ${KEY}.'), variables));

  it('is a change where a value stood, and is served as the pin has it', () => {
    const live = masked(saying('Uses ${KEY}.'), variables);
    const { contract } = restatePin(pinOf(masked(saying(`Uses ${secret}.`), variables)), live);
    expect(contract).toEqual(saying('Uses ${the value of KEY}.'));
    expect(live.serve(contract)).toEqual(saying('Uses ${KEY}.'));
  });

  it('is a change there beside one that it always wrote', () => {
    const live = masked(saying('Uses ${KEY}.', 'Set ${KEY}.'), variables);
    expect(restatePin(pin, live).contract).not.toEqual(live.stored);
  });

  it('is a change in a URI', () => {
    const under = (root) =>
      masked({ resources: [{ uri: `file://${root}/a` }] }, { ROOT: '/home/one' });
    const live = under('${ROOT}');
    expect(restatePin(pinOf(under('/home/one')), live).contract).not.toEqual(live.stored);
  });

  it('is no change where it always stood, nor for a pin that does not tell', () => {
    const live = masked(saying(`Uses ${secret}.`, 'Set ${KEY}.'), variables);
    expect(restatePin(pin, live).contract).toEqual(live.stored);
    expect(restatePin({ contract: pin.contract }, live).contract).toEqual(live.stored);
  });
});

it.each([
  secret,
  'postgres://app:postgres@db/main',
  'host=db password=postgres',
  'app:postgres@db:5432',
  'a1B2c3D4e5F6g7H8i9J0',
  '/home/one',
])('a pin has no digest of %s', (value) => {
  const name = value === secret ? 'KEY' : 'SETTING';
  expect(masked(saying(`Uses ${value}.`), { [name]: value }).values).toEqual(new Map([[name, {}]]));
});
