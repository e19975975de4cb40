import {
  asArray,
  asObject,
  entriesOf,
  type Contract,
  type JsonObject,
  type Subject,
} from '@mcpward/model';
import { ask } from '../../live/ask';
import { onSpare } from '../../live/side-connections';
import { liveRequirement } from '../../requirement';

const mostValues = 100;
const mostProbed = 10;

export const completionLimit = liveRequirement({
  id: 'compliance/completion-limit',
  level: 'unmarked',
  page: 'server/utilities/completion',
  capability: 'completions',
  summary: `A completion has at most ${mostValues} values.`,
  help:
    `The official clients reject a longer one, so the user gets no suggestion at all. Send the ` +
    `best ${mostValues}, and set \`hasMore\`.`,
  async check(context) {
    const probed = completable(context.contract).slice(0, mostProbed);
    if (probed.length === 0) {
      context.skip('No prompt or template has an argument to complete.');
      return;
    }
    await onSpare(context, 'a request for completions', async (spare) => {
      for (const { subject, ref, name } of probed) {
        const argument = { name, value: '' };
        const reply = await ask(spare, 'completion/complete', { ref, argument });
        if (!reply) return;
        const { values } = asObject(asObject(reply.result).completion);
        if (asArray(values).length <= mostValues) continue;
        const message = `A completion has more than ${mostValues} values.`;
        context.fault({ subject, message, sent: reply.text });
      }
    });
  },
});

/** The first argument of each prompt and template. */
function completable(contract: Contract): { subject: Subject; ref: JsonObject; name: unknown }[] {
  const prompts = entriesOf(contract, 'prompt').map(({ subject, definition }) => ({
    subject,
    ref: { type: 'ref/prompt', name: subject.name },
    name: asObject(asArray(definition.arguments)[0]).name,
  }));
  const templates = entriesOf(contract, 'resourceTemplate').map(({ subject }) => ({
    subject,
    ref: { type: 'ref/resource', uri: subject.name },
    name: /\{\W?(\w+)/.exec(subject.name)?.[1],
  }));
  return [...prompts, ...templates].filter(({ name }) => typeof name === 'string');
}
