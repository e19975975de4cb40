import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Secrets, withoutCredentials } from '.';
import { References } from './references';

const pw = 'Zq7dummy9Xv';
const opaque = 'a1B2c3D4e5F6g7H8i9J0';
const issued = ['ghp', '0'.repeat(36)].join('_');
const base64 = (text) => Buffer.from(text).toString('base64');

function given(env, words = []) {
  const secrets = new Secrets();
  for (const [name, value] of Object.entries(env)) secrets.add(name, value);
  secrets.addWords(words);
  return secrets;
}

const variables = [
  ['API_KEY', pw],
  ['PGPASSWORD', pw],
  ['clientSecret', pw],
  ['Authorization', `Bearer ${pw}`],
  ['X-Custom', `Bearer ${pw}`],
  ['DATABASE_URL', `postgres://app:${pw}@db/main`],
  ['CACHE', `redis://:${pw}@cache:6379`],
  ['MONGO', `mongodb://app:${pw}@a:1,b:2/main?ssl=true`],
  ['HTTPS_PROXY', `http://me:${pw}@proxy.example:3128`],
  ['http_proxy', `me:${pw}@proxy.example:3128`],
  ['JDBC', `jdbc:mysql://db/main?user=app&password=${pw}&ssl=true`],
  ['GO', `app:${pw}@tcp(db:3306)/main`],
  ['ADO', `Server=db;User Id=app;Password=${pw};Encrypt=true`],
  ['ODBC', `Driver={SQL};PWD={${pw}}`],
  ['LIBPQ', `host=db password=${pw} dbname=main`],
  ['SPACED', `host=db password = ${pw} dbname=main`],
  ['AZURE', `AccountName=a;AccountKey=${pw}==;EndpointSuffix=example`],
  ['REDIS', `cache.example:6380,password=${pw},ssl=True`],
  ['ORACLE', `app/${pw}@db.example:1521/main`],
  ['SNOWFLAKE', `app:${pw}@account/main?warehouse=small`],
  ['OTLP_HEADERS', `Authorization=Bearer%20${pw},team=a`],
  ['NEO4J_AUTH', `neo4j/${pw}`],
  ['BASIC_AUTH', `admin:${pw}`],
  ['SSHPASS', pw],
  ['MASTERKEY', pw],
  ['XML', `<db><password>${pw}</password></db>`],
  ['NESTED', JSON.stringify({ config: JSON.stringify({ token: pw }) })],
  ['SETTINGS', `{"db": {"user": "app", "password": "${pw}"}}`],
  ['HEADERS', `{"Authorization":"Bearer ${pw}"}`],
  ['Cookie', `theme=dark; id=${pw}`],
  ['OPTIONS', `--verbose --token ${pw}`],
  ['HOOK', `https://hooks.example/services/${opaque}`, opaque],
  ['SENTRY', `https://${opaque}@errors.example/1`, opaque],
  ['ANYTHING', issued, issued],
];

const commands = [
  [['--api-key', pw]],
  [[`--token=${pw}`]],
  [['-e', `DB_PASSWORD=${pw}`]],
  [[`--env=DB_PASSWORD=${pw}`]],
  [['--header', `Authorization: Bearer ${pw}`]],
  [['--header', `X-Api-Key:${pw}`]],
  [['--headers', 'X-Api-Key', pw]],
  [['--db.password', pw]],
  [[`/password:${pw}`]],
  [['--proxy-user', `me:${pw}`]],
  [['-u', `me:${pw}`]],
  [['sh', '-c', `TOKEN=${pw} exec server --port 1`]],
  [['sh', '-c', `server --password '${pw}' --port 1`]],
  [['sh', '-c', `server -H "X-Api-Key: ${pw}"`]],
  [['--config', `{"apiKey":"${pw}"}`]],
  [[`https://host.example/mcp?team=a&api_key=${pw}`]],
  [[`https://host.example/s/${opaque}/mcp`], opaque],
];

describe('a secret is found', () => {
  it.each(variables)('in %s=%s', (name, value, secret = pw) => {
    expect(given({ [name]: value }).mask(`<${secret}>`)).toMatch(/^<\$\{[\w-]+\}>$/);
    expect(new References().inVariable(name, value)).toMatch(/^\$\{\w+\}$/);
  });

  it.each(commands)('in the words %j, and a variable can take its place', (words, secret = pw) => {
    expect(given({}, words).mask(`<${secret}>`)).toMatch(/^<\$\{\w+\}>$/);
    const references = new References();
    const rewritten = references.inWords(words);
    expect([...references.values.values()]).toEqual([secret]);
    const expand = (word) => word.replace(/\$\{(\w+)\}/g, (_, name) => references.values.get(name));
    expect(rewritten.join()).not.toContain(secret);
    expect(rewritten.map(expand)).toEqual(words);
  });

  it('behind Basic', () => {
    expect(given({ Authorization: `Basic ${base64(`me:${pw}`)}` }).mask(pw)).not.toContain(pw);
  });

  it('line by line', () => {
    const secrets = given({ KEY: 'first-line-of-the-key\nsecond-line-of-the-key' });
    expect(secrets.mask('bad: second-line-of-the-key')).toBe('bad: ${KEY}');
  });
});

describe('no secret is found', () => {
  it.each([
    ['LOG_LEVEL', 'debug'],
    ['MAX_TOKENS', '100000'],
    ['USE_AUTH', 'true'],
    ['AUTH_MODE', 'oauth2'],
    ['SORT_KEY', 'created_at_utc'],
    ['GIT_AUTHOR_NAME', 'A. Writer'],
    ['TOKEN_URL', 'https://login.example/oauth2/token'],
    ['GOOGLE_APPLICATION_CREDENTIALS', '/etc/keys/account.json'],
    ['PWD', '/srv/app'],
    ['PROXY_BYPASS', 'internal.example'],
    ['DATABASE_URL', 'postgres://app@db:5432/main'],
    ['REGISTRY', 'https://registry.example:8443/@scope/name'],
  ])('in %s=%s', (name, value) => {
    expect(new References().inVariable(name, value)).toBe(value);
  });

  it.each([
    [['npx', '-y', '@scope/token-server@1.2.3', '--no-auth', 'notes.db']],
    [
      [
        'docker',
        'run',
        '-e',
        'API_KEY',
        '-u',
        '1000:1000',
        `auth/key:1.0@sha256:${'a1'.repeat(32)}`,
      ],
    ],
    [['uvx', '--from', `git+https://github.com/a/b@${'a1'.repeat(20)}`, 'b']],
    [['docker', 'run', '-v', '/secrets:/run/secrets', '-v', '/keys:ro', 'a/b@sha256:1234']],
    [['deno', 'run', 'npm:@scope/name@1.2.3/cli', 'npm:name@latest/cli', 'github:a/b@main/c']],
    [['sh', '-c', 'server --token $TOKEN --key "${KEY}"']],
  ])('in the words %j', (words) => {
    expect(new References().inWords(words)).toEqual(words);
  });
});

describe('masking', () => {
  it('takes a weak password only where it stands as one', () => {
    const { mask } = given({ PASSWORD: 'postgres' });
    const prose = 'postgres_query runs on postgres, at postgres://postgres@db';
    expect(mask(prose)).toBe(prose);
    expect(mask(['postgres://u:postgres@db', 'password=postgres', '{"pwd": "postgres"}'])).toEqual([
      'postgres://u:${PASSWORD}@db',
      'password=${PASSWORD}',
      '{"pwd": "${PASSWORD}"}',
    ]);
  });

  it('takes a variable as a whole word, unless it is an ordinary one', () => {
    const secrets = new Secrets();
    secrets.addVariable('ROOT', '/srv/app');
    secrets.addVariable('MODE', 'production');
    expect(secrets.mask('/srv/app/a /srv/apple production')).toBe(
      '${ROOT}/a /srv/apple production',
    );
  });

  it('takes the longer of two secrets whole, in keys too', () => {
    const { mask } = given({ KEY: 'abc123', LONG_KEY: 'abc123-and-more' });
    expect(mask({ abc123: ['abc123-and-more', 1] })).toEqual({ '${KEY}': ['${LONG_KEY}', 1] });
  });

  it('leaves a password in no spelling, whatever it holds, and is done after one pass', () => {
    const passwords = fc.string({ unit: 'grapheme-ascii' }).map((text) => `Zq7d${text}9Xvk`);
    fc.assert(
      fc.property(passwords, fc.string({ maxLength: 5 }), (password, before) => {
        const { mask } = given({ DB: `pg://app:${encodeURIComponent(password)}@db/main` });
        const spellings = [
          `pg://app:${password}@db:5432/main`,
          encodeURIComponent(encodeURIComponent(password)),
          new URLSearchParams({ password }).toString(),
          JSON.stringify(JSON.stringify(password)),
          base64(`${before}${password}@db`),
        ];
        for (const masked of mask(spellings)) {
          expect(masked).toContain('${DB_URL_PASSWORD}');
          expect(masked).not.toMatch(/Zq7d|9Xvk/);
          expect(mask(masked)).toBe(masked);
        }
      }),
      { seed: 1 },
    );
  });

  it.each([
    'Zq7é&amp;d&apos;9',
    "Zq7é&d''9",
    "Zq7é&d'\\''9",
    "Zq7\\xc3\\xa9&d'9",
    'Zq7%E9%26d%279',
    'Zq7%u00E9%26d%279',
    "Zq7Ã©&d'9",
    "ZQ7É&D'9",
    "zq7%C3%A9%26d'9",
    Buffer.from("Zq7é&d'9").toString('hex').toUpperCase(),
  ])('takes a password that is spelt %s', (spelt) => {
    expect(given({ PASSWORD: "Zq7é&d'9" }).mask(spelt)).toBe('${PASSWORD}');
  });

  it('leaves a name that a stand-in for a secret spells in another case', () => {
    expect(given({ TOKEN: 'github_token' }).mask('Set GITHUB_TOKEN.')).toBe('Set GITHUB_TOKEN.');
  });

  it('takes credentials that nobody named out of a message, and nothing else', () => {
    expect(withoutCredentials(`Unknown key "API_KEY=${pw}" in pg://u:word@db.`)).toBe(
      'Unknown key "API_KEY=***" in pg://u:***@db.',
    );
    const plain = 'Unexpected token: "}". Set API_KEY: it is missing. Bearer error="invalid_token"';
    expect(withoutCredentials(plain)).toBe(plain);
  });
});
