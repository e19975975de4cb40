import { isObject } from '@mcpward/model';
import { both, evidence } from './difference';
import {
  commonFields,
  fields,
  freeForm,
  metadata,
  prose,
  unknownField,
  type Field,
} from './fields';
import { quote, whatHappened } from './phrases';

const capability: Field = (values, at) => {
  const offered = both(values, (value) => (value === true || isObject(value) ? value : undefined));
  if (isObject(values.before) && isObject(values.after)) return subCapabilities(values, at);
  if ((offered.before === undefined) === (offered.after === undefined)) {
    return unknownField(values, at);
  }
  return [
    {
      class: offered.after === undefined ? 'feature_removed' : 'feature_added',
      pointer: at.pointer,
      message: `capability ${quote(at.name.replace('capabilities.', ''))} ${whatHappened(offered)}`,
      ...evidence(values),
    },
  ];
};

// `listChanged` offers nothing to call, and SDKs set it or not as they please.
const subCapabilities = fields({ listChanged: metadata }, capability);

// These two only hold capabilities, so an empty one offers nothing.
const capabilityGroup = fields({}, capability);

export const server = fields({
  instructions: prose,
  protocolVersion: metadata,
  serverInfo: fields({ ...commonFields, name: freeForm, version: freeForm, websiteUrl: metadata }),
  capabilities: fields({ experimental: capabilityGroup, extensions: capabilityGroup }, capability),
});
