import { isObject, parsePointer, type JsonObject } from '@mcpward/model';
import { memberOf, type Path } from '../json';
import { isSchema, walkSchema, type Subschema } from './subschemas';

/** A schema with its own address: the root, or a subschema that has an `$id`. */
export interface Resource extends Subschema {
  address: string;
  anchors: Map<string, Subschema>;
  /** Each `$dynamicAnchor`, and under the empty name a `$recursiveAnchor`. */
  dynamicAnchors: Map<string, Subschema>;
}

export interface Resolver {
  /**
   * What a reference points to, with its path from the root; nothing if it dangles or is remote.
   * `from` is the node that holds the reference, which matters below an `$id`.
   */
  resolve(reference: string, from?: JsonObject): Subschema | undefined;
  resourceOf(node?: JsonObject): Resource;
}

/** Stands in for the address of a document that has no `$id`. It is never fetched. */
const defaultAddress = 'schema://document/';

/** Follows references within one document: pointers, anchors and `$id`s. */
export function createResolver(document: unknown): Resolver {
  const schema = isSchema(document) ? document : false;
  const root = createResource({ schema, path: [] }, defaultAddress);
  const resources = new Map([[defaultAddress, root]]);
  const owners = new Map<JsonObject | undefined, Resource>();

  function register(node: JsonObject, path: Path, outer: Resource): void {
    const id = typeof node.$id === 'string' ? locate(node.$id, outer.address) : undefined;
    let owner = outer;
    if (id && id.address !== outer.address) {
      owner = createResource({ schema: node, path }, id.address);
      resources.set(id.address, owner);
    }
    owners.set(node, owner);
    for (const anchor of [id?.fragment, node.$anchor, node.$dynamicAnchor]) {
      if (typeof anchor === 'string' && anchor) owner.anchors.set(anchor, { schema: node, path });
    }
    const dynamic =
      node.$recursiveAnchor === true && node === owner.schema ? '' : node.$dynamicAnchor;
    if (typeof dynamic === 'string') owner.dynamicAnchors.set(dynamic, { schema: node, path });
  }

  function index(start: unknown, prefix: Path, outer: Resource): void {
    walkSchema(start, (node, path, parent) => {
      register(node, prefix.length > 0 ? [...prefix, ...path] : path, owners.get(parent) ?? outer);
    });
  }

  function follow(resource: Resource, keys: string[]): Subschema | undefined {
    let target: unknown = resource.schema;
    let owner = resource;
    const path = [...resource.path];
    for (const key of keys) {
      path.push(Array.isArray(target) ? Number(key) : key);
      target = memberOf(target, key);
      if (isObject(target)) owner = owners.get(target) ?? owner;
    }
    // A pointer may lead below an unknown keyword, where the first walk did not look.
    if (isObject(target) && !owners.has(target)) index(target, path, owner);
    return isSchema(target) ? { schema: target, path } : undefined;
  }

  index(document, [], root);
  const outermost = (isObject(document) && owners.get(document)) || root;
  const resourceOf = (node?: JsonObject): Resource => owners.get(node) ?? outermost;
  return {
    resourceOf,
    resolve(reference, from) {
      const place = locate(reference, resourceOf(from).address);
      const resource = place && resources.get(place.address);
      if (!resource) return undefined;
      const isPointer = place.fragment === '' || place.fragment.startsWith('/');
      return isPointer
        ? follow(resource, parsePointer(place.fragment))
        : resource.anchors.get(place.fragment);
    },
  };
}

function createResource({ schema, path }: Subschema, address: string): Resource {
  return { schema, path, address, anchors: new Map(), dynamicAnchors: new Map() };
}

function locate(uri: string, base: string): { address: string; fragment: string } | undefined {
  const [relative = '', ...fragment] = uri.split('#');
  try {
    const address = relative === '' ? base : new URL(relative, base).href;
    return { address, fragment: decodeURIComponent(fragment.join('#')) };
  } catch {
    return undefined;
  }
}
