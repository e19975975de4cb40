// Every response that the guard writes itself. None of them may hold text that the server chose.
import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '@mcpward/client-probe/internal';
import {
  asArray,
  asObject,
  contractLists,
  errorCodes,
  isObject,
  metaKeys,
  type Contract,
  type JsonObject,
} from '@mcpward/model';
import { failure, isStatelessRequest, type Request, type Response } from '../wire/frame';
import { withValueAt } from '../wire/raw-json';
import { signInAdvice } from '../wire/sign-in-advice';
import type { ServerReply } from '../wire/server-side';
import type { Contents } from './contents';

const listCapabilities = [...new Set(contractLists.map(({ capability }) => capability))];
const plainCapabilities = ['logging', 'completions'];

/** A client must ask again each time, so that no cache outlives a check. */
const uncached = { ttlMs: 0, cacheScope: 'private' };

export function isRevision(value: unknown): value is string {
  return typeof value === 'string' && /^\d{4}-\d\d-\d\d$/.test(value);
}

/** The answer to `initialize` or `server/discover`. */
export function openingResponse(request: Request, live: JsonObject, pinned: Contract): Response {
  const common = {
    capabilities: reviewedCapabilities(asObject(live.capabilities), pinned),
    instructions: pinned.instructions,
  };
  if (request.method === 'initialize') {
    return {
      result: {
        protocolVersion: live.protocolVersion,
        serverInfo: serverInfoOf(pinned),
        ...common,
      },
    };
  }
  const supportedVersions = asArray(live.supportedVersions).filter(isRevision);
  return { result: { ...statelessMembers(pinned), ...uncached, supportedVersions, ...common } };
}

/** What the server declares now, in words that are either the specification's or the lock's. */
function reviewedCapabilities(live: JsonObject, pinned: Contract): JsonObject {
  const declared = (name: string): boolean => Object.hasOwn(live, name) && isObject(live[name]);
  const subscribe = asObject(live.resources).subscribe === true;
  return Object.fromEntries([
    ...Object.entries(asObject(pinned.capabilities)).filter(([name]) => declared(name)),
    ...plainCapabilities.filter(declared).map((name) => [name, {}] as const),
    // The guard announces changes even if the server does not.
    ...listCapabilities
      .filter(declared)
      .map(
        (name) =>
          [
            name,
            { ...(name === 'resources' && subscribe && { subscribe }), listChanged: true },
          ] as const,
      ),
  ]);
}

function serverInfoOf(pinned: Contract): JsonObject {
  return { name: 'mcpward-guard', version: 'unknown', ...pinned.serverInfo };
}

function statelessMembers(pinned: Contract): JsonObject {
  return { resultType: 'complete', _meta: { [metaKeys.serverInfo]: serverInfoOf(pinned) } };
}

/** A client needs the code and the revisions to try another opening, and nothing else. */
export function openingRefusal({ params }: Request, cause: Error): Response {
  const { error, http } = cause instanceof Refusal ? cause.reply : {};
  const requested = params.protocolVersion ?? asObject(params._meta)[metaKeys.protocolVersion];
  const { code, data } = asObject(error);
  const supported = asArray(asObject(data).supported).filter(isRevision);
  const status = http ? ` (HTTP ${http.status})` : '';
  return {
    error: {
      code: typeof code === 'number' ? code : errorCodes.internal,
      message: `mcpward guard could not open the conversation with the server${status}.${signInAdvice(cause)}`,
      ...(supported.length > 0 && { data: { supported, requested } }),
    },
  };
}

/** A whole list in one page, since some clients read only the first. */
export function listResponse(request: Request, list: JsonObject, pinned: Contract): Response {
  if (typeof request.params.cursor === 'string' && request.params.cursor !== '') {
    return failure(errorCodes.invalidParams, 'Invalid cursor.');
  }
  return {
    result: {
      ...list,
      ...(isStatelessRequest(request) && { ...statelessMembers(pinned), ...uncached }),
    },
  };
}

/** The answer to a request for a skill, a view or a folder of skills, none of which reaches the server. */
export function contentsResponse(
  request: Request,
  contents: Contents,
  pinned: Contract,
): Response | undefined {
  const { method } = request;
  const uri = String(request.params.uri);
  const file = contents.files.get(uri);
  const read = contents.views.get(uri) ?? (file && [file]);
  const children = contents.folders.get(uri);
  const answer = (result: JsonObject): Response => listResponse(request, result, pinned);
  if (method === 'skills/get') return answer({ skill: contents.skills.get(uri) });
  if (!contents.has(uri)) return undefined;
  if (method === 'resources/read') {
    return read
      ? answer({ contents: read })
      : failure(errorCodes.invalidParams, 'This is a directory.');
  }
  if (method !== 'resources/directory/read') return undefined;
  return children
    ? answer({ resources: [...children.values()] })
    : failure(errorCodes.invalidParams, 'This is not a directory.');
}

/** The name is left out, since that of a new definition is unreviewed too. */
export function withheldResponse(request: Request, advice: string, pinned: Contract): Response {
  const text = `mcpward guard withheld this request. ${advice}`;
  return refusal(request, errorCodes.invalidParams, text, pinned);
}

/** In place of a result. The server has acted by now, so a second try would act twice. */
export function withheldResult(request: Request, reason: string, pinned: Contract): Response {
  const text = `The server handled this request, but mcpward guard withheld its result. ${reason}`;
  return refusal(request, errorCodes.internal, text, pinned);
}

/** While checks fail, a client must not take the server for one that offers nothing. */
export function uncheckedResponse(request: Request, error: Error, pinned: Contract): Response {
  const status = error instanceof Refusal ? error.reply.http?.status : undefined;
  const cause = status !== undefined && status >= 300 ? ` (HTTP ${status})` : '';
  const advice =
    signInAdvice(error) ||
    " Try again later. If this lasts, the user can find the cause in the guard's log.";
  const text = `mcpward guard withheld this request, as it could not check the server${cause}.${advice}`;
  return refusal(request, errorCodes.internal, text, pinned);
}

/** A model is shown a tool's error, and often not one of the protocol. */
function refusal(request: Request, code: number, text: string, pinned: Contract): Response {
  if (request.method !== 'tools/call') return failure(code, text);
  const result = { content: [{ type: 'text', text }], isError: true };
  return { result: { ...result, ...(isStatelessRequest(request) && statelessMembers(pinned)) } };
}

/** A stateless server describes itself again in every result. */
export function withReviewedServerInfo({ result, text }: ServerReply, pinned: Contract): string {
  const live = asObject(asObject(result)._meta)[metaKeys.serverInfo];
  if (live === undefined || isDeepStrictEqual(live, serverInfoOf(pinned))) return text;
  return withValueAt(text, ['result', '_meta', metaKeys.serverInfo], serverInfoOf(pinned));
}
