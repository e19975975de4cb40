// For sibling packages only: nothing here is supported.
export type { Channel, ChannelListener, Delivery, Incoming, Message } from './channel/channel';
export { decodeBytes } from './channel/decode';
export { messageFrom } from './channel/messages';
export { openChannel } from './channel/open';
export { floodError, leastWeight, NoAnswerError, noAnswerError } from './errors';
export { subscriptionFor } from './list-changes';
export { captureLists } from './lists';
export { describeServer } from './opening';
export { refusalOf } from './refusal';
export { refuseRepeatedKey } from './repeated-key';
export { childEnvironment } from './stdio/environment';
export { LineSplitter } from './stdio/lines';
export { ignore, startTimer, within } from './wait';
