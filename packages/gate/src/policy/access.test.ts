import { expect, it } from 'vitest';
import { guardJudge } from '../guard-judge';
import { review } from '../review';

const contract = {
  tools: ['read', 'read_all', 'run_code'].map((name) => ({
    name,
    inputSchema: { type: 'object' },
  })),
  prompts: [{ name: 'run_code' }],
};

it.each([
  [{}, []],
  [{ deny: ['run_*'] }, ['run_code']],
  [{ allow: ['read'] }, ['read_all', 'run_code']],
  [{ allow: ['read*'], deny: ['*_all'] }, ['read_all', 'run_code']],
  [{ allow: [] }, ['read', 'read_all', 'run_code']],
])('%j withholds %j, and fails nothing', async (server, names) => {
  const denied = names.map((name) => ({ kind: 'tool', name }));
  const policy = { server };
  expect(await review(contract, contract, { policy })).toMatchObject({
    passed: true,
    withheld: denied,
  });
  expect(await guardJudge(contract, { policy })(contract)).toMatchObject({
    fails: false,
    withhold: denied,
    denied,
  });
});

it('warns of a name that denies nothing', async () => {
  const policy = { server: { deny: ['run_cod', 'delete_*'] } };
  const { results } = await review(contract, contract, { policy });
  expect(results.filter(({ status }) => status === 'warn')).toMatchObject([
    { id: 'config/unknown-tool', remedy: 'Did you mean "run_code"?' },
  ]);
});
