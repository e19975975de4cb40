import { portabilityRule } from '../../portability/rule';
import { inTools } from '../../portability/search';

export const emptyDescription = portabilityRule({
  id: 'portability/empty-description',
  summary: 'No tool has an empty description.',
  why:
    'Some SDKs send "" for a tool without a description, and an API that allows none still ' +
    'refuses an empty one.',
  remedy: 'Describe the tool.',
  find: (context) =>
    inTools(context, ({ description }, note) => {
      if (description === '') note('An empty description', ['description']);
    }),
});
