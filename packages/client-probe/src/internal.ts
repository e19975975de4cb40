// For sibling packages only: nothing here is supported.
export type { Channel, Message } from './channel/channel';
export { messageFrom } from './channel/messages';
export { Client } from './client';
export { SignInError } from './errors';
export { Handshake } from './handshake';
export { readBody } from './http/body';
export { hasAuthorization } from './http/headers';
export { Network } from './http/network';
export type { SignIn, SignInStore } from './oauth/sign-in';
export type { Opening } from './opening';
export { answerInBody, Peer } from './peer';
export { Refusal } from './refusal';
export type { Relay } from './relay';
export { settingsFor, type Settings } from './settings';
export { childEnvironment } from './stdio/environment';
export { atHostExit } from './stdio/host-exit';
export { LineSplitter } from './stdio/lines';
export { ignore, startTimer, within } from './wait';
