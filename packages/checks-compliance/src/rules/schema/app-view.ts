import { asArray, asObject, defineRule, entriesOf, viewsNamedBy } from '@mcpward/model';

export const appView = defineRule({
  id: 'schema/app-view',
  severity: 'warning',
  summary: 'Every app view that a tool names can be read.',
  help:
    'A host reads the view with `resources/read` when the tool is called, and shows an error if that ' +
    'fails. Serve it under the URI in `_meta.ui.resourceUri`, which has to start with `ui://`.',
  check({ contract, report, skip }) {
    const views = new Map(
      entriesOf(contract, 'view').map(({ subject, definition }) => [subject.name, definition]),
    );
    for (const { subject, definition } of entriesOf(contract, 'tool')) {
      for (const uri of viewsNamedBy(definition)) {
        const fault = (problem: string): void =>
          report({ subject, pointer: '/_meta', message: `Its view ${uri} ${problem}.` });
        if (!uri.startsWith('ui://')) fault('is not a `ui://` resource');
        else if (!views.has(uri)) skip('Its view was not saved.', subject);
        else if (asArray(asObject(views.get(uri)).contents).length === 0) fault('cannot be read');
      }
    }
  },
});
