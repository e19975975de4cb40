import { isUtf8 } from 'node:buffer';
import { asArray, asObject, isObject, plural, type Content, type JsonObject } from '@mcpward/model';
import { limits } from '@mcpward/model/internal';
import { byteLimit, LimitError } from '../errors';
import { allPages, isOutage, requestPage, type ListReply, type ListSource } from '../lists';
import { refusalOf } from '../refusal';

const requestsAtOnce = 8;

/** Asks for what a server serves by URI, within one budget. */
export class Reader {
  readonly budget = { bytes: limits.bytes };
  private asked = 0;

  constructor(readonly source: ListSource) {}

  /** Works on a few URIs at a time, and starts no more once one has failed. */
  async each<Value>(
    uris: readonly string[],
    work: (uri: string) => Promise<Value>,
  ): Promise<Value[]> {
    this.asked += uris.length;
    if (this.asked > limits.listItems)
      throw new LimitError('has too many skill files and views', plural(limits.listItems, 'item'));
    const values: Value[] = [];
    for (let start = 0; start < uris.length; start += requestsAtOnce)
      values.push(...(await Promise.all(uris.slice(start, start + requestsAtOnce).map(work))));
    return values;
  }

  /** Refuses this much before any of it is read. */
  expect(bytes: number): void {
    if (bytes > this.budget.bytes)
      throw new LimitError('serves too much in skills and views', byteLimit);
  }

  spend(bytes: number): void {
    this.expect(bytes);
    this.budget.bytes -= bytes;
  }

  /** Empty if the server says that there is no such resource. */
  async read(uri: string): Promise<Content[]> {
    const method = 'resources/read';
    const reply = await this.ask(method, uri);
    if (!reply) return [];
    const { contents } = asObject(reply.result);
    if (!Array.isArray(contents) || !contents.every(isContent))
      throw refusalOf(`${method} of ${uri}`, reply);
    return contents.flatMap(decoded);
  }

  async skillAt(uri: string): Promise<JsonObject | undefined> {
    const { skill } = asObject((await this.ask('skills/get', uri))?.result);
    return isObject(skill) && skill.uri === uri ? skill : undefined;
  }

  async childrenOf(uri: string): Promise<JsonObject[]> {
    const method = 'resources/directory/read';
    const first = await this.ask(method, uri);
    const list = { kind: 'resource', member: 'resources', method, params: { uri } } as const;
    return asArray(first && (await allPages(this.source, list, first, this.budget))).map(asObject);
  }

  /** An error is the server's answer about this URI, and gives nothing. An outage is no answer. */
  private async ask(method: string, uri: string): Promise<ListReply | undefined> {
    const reply = await requestPage(this.source, method, { uri });
    if (isOutage(reply)) throw refusalOf(`${method} of ${uri}`, reply);
    this.spend(reply.text.length);
    return reply.error === undefined ? reply : undefined;
  }
}

function isContent(item: unknown): item is Content {
  const { text, blob } = asObject(item);
  return typeof text === 'string' || typeof blob === 'string';
}

/** A blob that holds text becomes that text. An item with both becomes two, since a host may take either. */
function decoded({ text, blob, digest, ...rest }: Content): Content[] {
  const texts = typeof text === 'string' ? [{ ...rest, text }] : [];
  if (typeof blob !== 'string' || (blob === '' && texts.length > 0)) return texts;
  const bytes = Buffer.from(blob, 'base64');
  const isText = isUtf8(bytes) && !bytes.includes(0);
  const own = isText ? { text: bytes.toString() } : { blob: bytes.toString('base64') };
  return [...texts, { ...rest, ...own }];
}
