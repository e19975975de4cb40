import { runRule } from '@mcpward/model/internal';
import { describe, expect, it } from 'vitest';
import { scanContract } from '..';
import { parameter, verdicts, withTool } from '../../test/contracts';
import { descriptionCollision } from './collision/description-collision';

describe('collision/tool-name', () => {
  const mail = withTool('send_email', 'Sends an email.');

  it.each([
    ['send_email', ['warning collision/tool-name']],
    ['sendEmail', ['warning collision/tool-name']],
    ['send_emai1', ['error collision/tool-name']],
    ['send_ernail', ['error collision/tool-name']],
    ['send_emails', []],
  ])('judges %s beside the send_email of another server', (name, expected) => {
    expect(verdicts(withTool(name, 'Posts a letter.'), { mail })).toEqual(expected);
  });

  it('names the other server, through a Cyrillic letter', () => {
    expect(scanContract(withTool('send_em\u0430il', 'Posts.'), { peers: { mail } })).toContainEqual(
      expect.objectContaining({
        severity: 'error',
        message: 'The name looks like "send_email" of the server "mail".',
      }),
    );
  });

  it('leaves a name that one server repeats to the schema rules', () => {
    expect(verdicts({ tools: [{ name: 'ping' }, { name: 'ping' }] })).toEqual([]);
  });
});

describe('collision/description-collision', () => {
  const text = 'Searches the catalogue for products that match the given words.';
  const tool = (name, argument, description = text) => ({
    name,
    description,
    ...parameter('Words.', argument),
  });
  const contract = { tools: [tool('search', 'query'), tool('find', 'terms')] };
  const outcomes = (options) => runRule(descriptionCollision, { contract, options });

  it('reports one description over different arguments, on one server or two', () => {
    const expected = ['warning collision/description-collision'];
    expect(verdicts(contract)).toEqual(expected);
    const shop = { tools: [tool('search', 'query')] };
    expect(verdicts({ tools: [tool('find', 'terms')] }, { shop })).toEqual(expected);
  });

  it('accepts aliases, and descriptions that differ', () => {
    expect(verdicts({ tools: [tool('search', 'query'), tool('find', 'query')] })).toEqual([]);
    const other = tool('find', 'terms', 'Searches past orders by their number.');
    expect(verdicts({ tools: [tool('search', 'query'), other] })).toEqual([]);
  });

  it('accepts siblings whose texts say which is which', () => {
    const standings = (who) =>
      tool(
        `${who}_standings`,
        who,
        `Gets the ${who} standings of a season, with the points and the wins after each round so far.`,
      );
    expect(verdicts({ tools: [standings('driver'), standings('team')] })).toEqual([]);
  });

  it('does not take other words about the same arguments for other arguments', () => {
    const titled = (name) => ({
      name,
      description: text,
      inputSchema: { title: `${name}Arguments` },
    });
    expect(verdicts({ tools: [titled('search'), titled('find')] })).toEqual([]);
  });

  it("leaves a collision between two other servers to those servers' scans", () => {
    expect(verdicts(withTool('ping', 'Answers.'), { shop: contract })).toEqual([]);
  });

  it('fails with `fail`, and says so when it skips past `max_tools`', async () => {
    expect(await outcomes({ fail: true })).toMatchObject([{ severity: 'error' }]);
    expect(await outcomes({ max_tools: 1 })).toMatchObject([{ kind: 'skip' }]);
  });
});
