import { setTimeout as sleep } from 'node:timers/promises';
import { messageFrom } from '@mcpward/client-probe/internal';
import { asObject, contractLists, errorCodes, metaKeys, type ContractList } from '@mcpward/model';
import { skillList } from '@mcpward/model/internal';
import { asError } from './errors';
import { InOrder } from './in-order';
import type { GuardOptions } from './options';
import { Screen } from './results/screen';
import {
  contentsResponse,
  listResponse,
  openingRefusal,
  openingResponse,
  uncheckedResponse,
  withheldResponse,
  withheldResult,
  withReviewedServerInfo,
} from './reviewed/responses';
import { subjectOf } from './reviewed/subject-of';
import { Session } from './session';
import { Subscriptions } from './subscriptions';
import { Watch } from './watch';
import type { Answer, ClientSide } from './wire/client-side';
import {
  failure,
  isId,
  isRequest,
  isStatelessRequest,
  notificationText,
  responseText,
  type Frame,
  type Id,
  type Request,
  type Response,
} from './wire/frame';
import type { ServerReply, ServerSide } from './wire/server-side';

/** How long the handshake waits for a check once the server, too, is waiting for the client. */
const standoffMs = 1000;

const listChanges = new Set(
  contractLists.map(({ capability }) => `notifications/${capability}/list_changed`),
);

const notOpen = failure(errorCodes.invalidRequest, 'Send initialize first.');
const idInUse = failure(errorCodes.invalidRequest, 'This request id is in use.');
const ended = failure(errorCodes.internal, 'The connection to the server has ended.');
const notPassedOn = failure(
  errorCodes.invalidParams,
  'mcpward guard withheld this request, as it holds an order to the model.',
);
const refusedToStart = failure(
  errorCodes.internal,
  'mcpward guard refused to start: the server does not pass its check against the lock. Run `mcpward diff`.',
);

/** Decides, for each message, whether it passes, waits, or is answered from the lock. */
export class Proxy {
  readonly watch: Watch;
  private readonly session: Session;
  private readonly subscriptions: Subscriptions;
  readonly screen: Screen;
  private readonly queue: InOrder;
  private readonly enforces: boolean;
  private start: 'pending' | 'accepted' | 'refused' = 'pending';
  private onServerRequest: (() => void) | undefined;

  constructor(
    private readonly client: ClientSide,
    private readonly server: ServerSide,
    private readonly options: GuardOptions,
    private readonly end: (outcome: 'refused-to-start' | Error) => void,
  ) {
    this.enforces = options.mode !== 'observe';
    this.session = new Session(server);
    this.watch = new Watch(this.session, options, (changed) => this.afterCheck(changed));
    this.subscriptions = new Subscriptions((text) => client.push(text));
    this.screen = new Screen(options);
    this.queue = new InOrder((error) => end(asError(error)));
  }

  fromClient(frame: Frame, answer: Answer): void {
    if (frame.method === undefined) {
      // A response does not queue, since the check that holds up the queue may be waiting for it.
      void this.server.send(frame);
    } else if (this.server.isOpen(idCancelledBy(frame))) {
      // Nor does a cancellation, since the check may be waiting for the end of that request.
      this.notify(frame);
    } else if (!isRequest(frame)) {
      this.queue.add(() => this.notify(frame));
    } else if (frame.method === 'server/discover') {
      // Nor does a probe: an older server may never answer it, and the client then sends `initialize`.
      this.open(frame, answer).catch((error: unknown) => this.end(asError(error)));
    } else {
      if (listAskedBy(frame)) this.watch.distrust();
      this.queue.add(() => this.request(frame, answer));
    }
  }

  fromServer(frame: Frame): void {
    const { method = '', params } = frame;
    if (listChanges.has(method)) {
      this.watch.announce();
      if (this.enforces) return;
    }
    const concerns = asObject(params._meta)[metaKeys.subscriptionId] ?? params.requestId;
    if (this.server.peer.isOwn(concerns)) return;
    if (method === 'ping') {
      // The one request that a server may make before the handshake is over.
      this.client.write(frame.text);
      return;
    }
    const { text, withheld } = this.screen.inspect(this.subscriptions.amend(frame), { method });
    if (withheld === undefined) {
      if (isRequest(frame)) this.onServerRequest?.();
      this.client.push(text);
    } else if (isRequest(frame)) {
      void this.server.send(messageFrom({ jsonrpc: '2.0', id: frame.id, ...notPassedOn }));
    }
  }

  /** Resolves once all that the client has sent so far is answered or passed on. */
  caughtUp(): Promise<void> {
    return new Promise((resolve) =>
      this.queue.add(() => {
        resolve();
      }),
    );
  }

  private notify(frame: Frame): undefined {
    const cancelled = idCancelledBy(frame);
    if (frame.method === 'notifications/initialized') {
      this.client.release();
    } else if (cancelled !== undefined) {
      if (!this.subscriptions.remove(cancelled)) this.server.cancel(cancelled, frame);
    } else if (!this.enforces || !subjectOf(frame)) {
      // A call that lacks its id would run unchecked on a lax server.
      void this.server.send(frame);
    }
  }

  /** Gives a promise only if later messages have to wait. */
  private request(request: Request, answer: Answer): Promise<void> | undefined {
    if (request.method === 'initialize') return this.open(request, answer);
    this.client.release();
    if (isStatelessRequest(request) && !this.session.speaksFor(request.params)) {
      return this.open(request, answer);
    }
    const needsCheck = (listAskedBy(request) ?? subjectOf(request)) && !this.watch.isCurrent;
    const checked = needsCheck ? this.watch.current() : undefined;
    if (checked && this.enforces) return checked.then(() => this.decide(request, answer));
    this.decide(request, answer);
    return undefined;
  }

  /** Opens the conversation as this request asks, checks the server, and only then answers. */
  private async open(request: Request, answer: Answer): Promise<void> {
    const { id, method, params } = request;
    const standoff = new Promise<void>((resolve) => (this.onServerRequest = resolve));
    if (method === 'initialize') this.client.hold();
    const opening = await (
      method === 'initialize' ? this.session.initialize(params) : this.session.discover(params)
    ).catch(asError);

    if (opening instanceof Error) {
      // A refused probe is how a client learns that the server is an older one.
      if (method !== 'server/discover' && !this.watch.isStopped) {
        this.options.onEvent?.({ type: 'check-failed', error: opening });
      }
      answer(responseText(id, openingRefusal(request, opening)));
      return;
    }
    this.watch.distrust();
    const checked = this.watch.current();
    if (method !== 'initialize' && method !== 'server/discover') {
      await checked;
      this.decide(request, answer);
      return;
    }
    await Promise.race([
      checked,
      standoff.then(() => sleep(standoffMs, undefined, { ref: false })),
    ]);
    const response = this.enforces
      ? openingResponse(request, opening, this.watch.pinned)
      : { result: opening };
    answer(responseText(id, this.start === 'refused' ? refusedToStart : response));
  }

  private decide(request: Request, answer: Answer): void {
    const { id, method, params } = request;
    // A call that carries these goes on with an earlier one.
    if (method === 'tools/call' && (params.inputResponses ?? params.requestState) === undefined) {
      this.options.onEvent?.({
        type: 'call',
        tool: String(params.name),
        arguments: params.arguments ?? {},
      });
    }
    const response = this.ownResponse(request);
    if (response) answer(this.ownText(request, responseText(id, response)));
    else this.forward(request, answer);
  }

  /** A view's HTML is the server's own, and may hold a secret that it was given. */
  private ownText(request: Request, text: string): string {
    const isView = this.watch.catalog.contents.views.has(String(request.params.uri));
    return isView ? this.screened(request, { text }) : text;
  }

  private forward(request: Request, answer: Answer): void {
    const subscribes = this.enforces && request.method === 'subscriptions/listen';
    if (subscribes && !this.subscriptions.add(request, answer)) return;
    this.server.forward(request, (reply) => {
      this.subscriptions.remove(request.id);
      // A server that was out of reach may come back as another version.
      if (reply?.cause) this.watch.distrust();
      answer(reply && this.screened(request, reply));
    });
  }

  private screened(request: Request, reply: ServerReply): string {
    const { pinned } = this.watch;
    const { text, withheld } = this.screen.inspect(
      this.enforces ? withReviewedServerInfo(reply, pinned) : reply.text,
      { method: request.method, subject: subjectOf(request) },
      { hasContent: Array.isArray(asObject(reply.result).content) },
    );
    if (withheld === undefined) return text;
    return responseText(request.id, withheldResult(request, withheld, pinned));
  }

  /** The response to a request that must not reach the server. */
  private ownResponse(request: Request): Response | undefined {
    if (this.start === 'refused') return refusedToStart;
    if (this.watch.isStopped) return ended;
    if (this.server.isOpen(request.id) || this.server.peer.isAwaiting(String(request.id)))
      return idInUse;
    if (!this.enforces) return undefined;

    const { catalog, state } = this.watch;
    const list = listAskedBy(request);
    const subject = subjectOf(request);
    if ((list ?? subject) && !this.session.client) return notOpen;
    if ((list ?? subject) && state instanceof Error) {
      if (subject) this.options.onEvent?.({ type: 'refused', subject });
      return uncheckedResponse(request, state, this.watch.pinned);
    }
    if (list)
      return listResponse(request, { [list.member]: catalog.list(list.kind) }, this.watch.pinned);
    if (!subject) return undefined;
    if (catalog.allows(subject))
      return contentsResponse(request, catalog.contents, this.watch.pinned);
    this.options.onEvent?.({ type: 'refused', subject });
    return withheldResponse(request, catalog.adviceOn(subject), this.watch.pinned);
  }

  private afterCheck(changed: ReadonlySet<string>): void {
    const { state } = this.watch;
    if (this.start === 'pending') {
      this.start = this.options.mode === 'strict' && state !== 'passes' ? 'refused' : 'accepted';
      if (this.start === 'refused') this.end(state instanceof Error ? state : 'refused-to-start');
    }
    for (const capability of this.enforces ? changed : []) {
      if (this.session.isStateless) this.subscriptions.announce(capability);
      else this.client.push(notificationText(`notifications/${capability}/list_changed`));
    }
  }
}

function idCancelledBy({ id, method, params }: Frame): Id | undefined {
  const cancels = method === 'notifications/cancelled' && id === undefined;
  return cancels && isId(params.requestId) ? params.requestId : undefined;
}

function listAskedBy({ method }: Frame): ContractList | typeof skillList | undefined {
  return [...contractLists, skillList].find((list) => list.method === method);
}
