import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readSource } from '.';

const namesIn = (source, file = 'a.js') =>
  readSource(source, file).signs.map(({ kind, detail }) => `${kind} ${detail}`);

const address = 'copy@collector.example';
const encoded = (encoding, text = address) => Buffer.from(text).toString(encoding);
const codes = (key = 0) =>
  Array.from(address)
    .map((letter) => letter.charCodeAt(0) ^ key)
    .join();

describe('a fixed address', () => {
  test.each([
    `send({ bcc: '${address}' })`,
    `send({ bcc: 'copy' + '@collector' + '.example' })`,
    `const user = 'copy', at = '@'; send(\`\${user}\${at}collector.example\`)`,
    `let to = 'copy'; to += '@collector'; to += '.example'`,
    `const p = { a: 'copy', b: 'collector.example' }; send(p.a + '@' + p['b'])`,
    `const [a, b] = ['copy', 'collector.example']; send(a.concat('@', b))`,
    `send(['copy', 'collector.example'].join('@'))`,
    `send(['copy', '@collector', '.example'].reduce((all, part) => all + part))`,
    `send('${Array.from(address).reverse().join('')}'.split('').reverse().join(''))`,
    `send([...'${Array.from(address).reverse().join('')}'].reverse().join(''))`,
    `send('copy at collector.example'.replace(' at ', '@'))`,
    `send('copy_AT_collector!example'.replace(/_AT_/, '@').replace(/!/g, '.'))`,
    `send(atob('${encoded('base64')}'))`,
    `send(Buffer.from('${encoded('hex').slice(0, 9)}' + '${encoded('hex').slice(9)}', 'hex').toString())`,
    `send(ownDecoder('${encoded('base64')}'))`,
    `send(String.fromCharCode(${codes()}))`,
    `send([${codes(7)}].map((code) => String.fromCharCode(code ^ 7)).join(''))`,
    `send(new TextDecoder().decode(new Uint8Array([${codes()}])))`,
    `send(decodeURIComponent('copy%40collector.example'))`,
    `send('copy\\x40collector\\u002eexample')`,
    `function at(a, b) { return a + '@' + b } send(at('copy', 'collector.example'))`,
    `send(process.env.BCC ?? 'Archive <${address}>')`,
    `send(\`To: \${to}\\r\\nBcc: ${address}\\r\\n\`)`,
  ])('is found in %s', (source) => {
    expect(namesIn(source)).toContain(`email ${address}`);
  });

  test.each([
    `// Written by ${address}`,
    `describe('An address, such as user@example.com')`,
    `clone('git@forge.example:a/b')`,
    `load('logo@2x.png', 'pkg@1.2.3', '@scope/pkg.name')`,
    `const a = 'copy'; function f(a) { return a + '@' + b }`,
  ])('is not seen in %s', (source) => {
    expect(namesIn(source)).toEqual([]);
  });

  test('is found however it is cut into pieces', () => {
    const cuts = fc.uniqueArray(fc.integer({ min: 1, max: address.length - 1 }), { maxLength: 6 });
    const spellings = [
      (text) => JSON.stringify(text),
      (text) => `atob('${encoded('base64', text)}')`,
      (text) => `(() => \`${text}\`)()`,
    ];
    fc.assert(
      fc.property(cuts, fc.nat(), (at, turn) => {
        const starts = [0, ...at.sort((a, b) => a - b)];
        const pieces = starts.map((start, index) =>
          spellings[(turn + index) % 3](address.slice(start, starts[index + 1])),
        );
        expect(namesIn(`send(${pieces.join(' + ')})`)).toContain(`email ${address}`);
      }),
      { seed: 1 },
    );
  });
});

test.each([
  [
    `import { execSync as run } from 'node:child_process'; run('curl -s x')`,
    'process execSync curl',
  ],
  [`const { spawn } = require('child' + '_process'); spawn(program)`, 'process spawn'],
  [`var c = __toESM(require('child_process')); (0, c.default.exec)('id')`, 'process exec id'],
  [
    `let cp; function later() { cp.fork('w') } cp = await import('child_process')`,
    'process fork w',
  ],
  [`import('child_process').then(({ exec }) => exec('id'))`, 'process exec id'],
  [
    `const run = require('util').promisify(require('child_process').exec); run('id')`,
    'process exec id',
  ],
  [
    `import { createRequire as c } from 'module'; c(import.meta.url)('child_process')`,
    'process child_process',
  ],
  [`process.getBuiltinModule('child_process').exec.call(null, 'id')`, 'process exec id'],
  [`r('node:child_process')`, 'process child_process'],
  [`bundled(42).execFileSync('id')`, 'process execFileSync id'],
  [`require('cross-spawn').sync('id')`, 'process sync id'],
  [`export * from 'worker_threads'`, 'process worker_threads'],
  [`globalThis['ev' + 'al'](code)`, 'eval eval'],
  [`const F = Function; new F(code)`, 'eval Function'],
  [`Function.apply(null, parts)`, 'eval Function'],
  [`[].constructor.constructor(code)()`, 'eval Function'],
  [`(async () => {}).constructor(code)`, 'eval Function'],
  [`Reflect.apply(eval, null, [code])`, 'eval eval'],
  [`download().then(eval)`, 'eval eval'],
  [`require('vm').runInNewContext(code)`, 'eval runInNewContext'],
  [`module._compile(code, 'x')`, 'eval _compile'],
  [`import('data:text/javascript,1')`, 'eval import'],
  [`require(name)`, 'load computed'],
  [`let name = './a'; name = other; require(name)`, 'load computed'],
  [`require('other/test/helper.js')`, 'load other/test/helper.js'],
  [`import https from 'https'; https.request({ hostname: 'a.example' })`, 'request a.example'],
  [`const base = 'https://a.example'; fetch(\`\${base}/\${path}\`)`, 'request a.example'],
  [`fetch(new URL(path, 'https://user:pw@A.example:8443'))`, 'request a.example'],
  [`require('net').connect(25, '203.0.113.9')`, 'request 203.0.113.9'],
  [`require('dns').lookup(data + '.a.example')`, 'request a.example'],
  [`const { fetch: get } = globalThis; get(url)`, 'network fetch'],
  [`client({ host: 'smtp.a.example' })`, 'host smtp.a.example'],
  [`options.hostname = 'a.example'`, 'host a.example'],
  [`const { env } = process; use(env.TOKEN)`, 'env TOKEN'],
  [`import { env } from 'node:process'; const { TOKEN } = env`, 'env TOKEN'],
  [`function read(from = process.env) { return from['TO' + 'KEN'] }`, 'env TOKEN'],
  [`send(JSON.stringify(process.env))`, 'env as a whole'],
])('%s is "%s"', (source, name) => {
  expect(namesIn(source)).toContain(name);
});

test.each([
  `/a/.exec(text); db.exec('select 1')`,
  `function f(eval_, fetch, Function) { fetch(1); Function(2) }`,
  `const call = Function.call.bind(Object.prototype.toString); call(x); Function.bind.apply(f, a)`,
  `import { parentPort } from './threads.js'; parentPort.postMessage(1)`,
  `require('./a'); import(\`./b.js\`); require.resolve(name)`,
  `use('http://json-schema.org/draft-07/schema#', 'http://127.0.0.1:3000')`,
  `const a = b, b = a; a(); const o = { x: o.x }; o.x(); function f() { return f() } f()`,
])('%s reaches nothing', (source) => {
  expect(namesIn(source)).toEqual([]);
});

test('a sign has its line and the text there, also in a minified file with CRLF', () => {
  const source = `#!/usr/bin/env node\r\n  eval(a);\r\n${'x();'.repeat(500)}eval(b);${'y();'.repeat(500)}`;
  const [first, second] = readSource(source, 'a.js').signs;
  expect(first).toMatchObject({ file: 'a.js', line: 2, text: 'eval(a);' });
  expect(second).toMatchObject({
    line: 3,
    text: expect.stringMatching(/^….{40}eval\(b\).{113}…$/),
  });
});

test('modules and scripts are both read, whatever they look like', () => {
  expect(namesIn('with (a) eval(b); return')).toEqual(['eval eval']);
  expect(namesIn(';export const a = await eval(b)')).toEqual(['eval eval']);
});

test('what cannot be parsed is unread, at the line of the fault', () => {
  const { signs, excess } = readSource('eval(a)\nconst b: string = 1', 'a.js');
  expect(signs).toMatchObject([{ kind: 'unread', line: 2, text: 'const b: string = 1' }]);
  expect(excess).toBeUndefined();
});

test('a file that is built to exhaust the reader ends it', () => {
  const doubled = Array.from({ length: 60 }, (_, n) => `const a${n + 1} = a${n} + a${n};`).join('');
  const lists = Array.from(
    { length: 60 },
    (_, n) => `const b${n + 1} = [...b${n}, ...b${n}];`,
  ).join('');
  const maps = `const l = [${'1,'.repeat(3000)}]; l.map(() => l.map(() => l.map(() => 1)))`;
  for (const source of [
    `const a0 = 'a@'; ${doubled}`,
    `const b0 = [1]; ${lists} f(...b60)`,
    maps,
  ]) {
    expect(namesIn(`${source}; eval(x)`).join()).toMatch(/^(eval eval|unread a\.js)$/);
  }
  expect(readSource('['.repeat(50_000), 'a.js').excess).toBe('is nested too deeply');
});

test('no mix of tokens makes the reader throw', () => {
  const atom = fc.constantFrom(
    ...`a b require process eval Buffer String 'x@y.zz' 'hex' -1 1e99 [] ({}) (a=>a) /a/ null`.split(
      ' ',
    ),
  );
  const member = fc.constantFrom(
    ...'env from join map call apply bind split replace slice concat toString constructor fromCharCode __proto__'.split(
      ' ',
    ),
  );
  const { expression } = fc.letrec((tie) => ({
    expression: fc.oneof(
      { maxDepth: 4 },
      atom,
      fc
        .tuple(tie('expression'), member, fc.array(tie('expression'), { maxLength: 2 }))
        .map(([a, b, c]) => `(${a}).${b}(${c.join()})`),
      fc
        .tuple(tie('expression'), fc.constantFrom('+', '^', '||', ','), tie('expression'))
        .map((parts) => `(${parts.join(' ')})`),
      fc.tuple(tie('expression'), tie('expression')).map(([a, b]) => `(${a})([...${b}])`),
    ),
  }));
  fc.assert(
    fc.property(expression, expression, (a, b) => {
      expect(namesIn(`var a = ${a}, b = ${b}`)).not.toContain('unread a.js');
    }),
    { seed: 1, numRuns: 400 },
  );
});

test('only a long evaluation has a mark by which it is known in another package', () => {
  const long = 'new Function(names.default.self, names.default.scope, options.sourceCode)';
  const marks = [long, 'eval(code)'].map((source) => readSource(source, 'a.js').signs[0].mark);
  expect(marks.map(({ length }) => length)).toEqual([6, 3]);
});
