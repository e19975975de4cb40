import { appsExtension } from './apps';
import { asObject, type JsonObject } from './json';
import { skillsExtension } from './skills';

/** What we declare unless told otherwise, since a server may keep tools for the clients that do. */
export const usualExtensions = {
  [appsExtension]: { mimeTypes: ['text/html;profile=mcp-app'] },
  [skillsExtension]: {},
};

/** A client's capabilities without those two. It gives nothing if the client declares neither. */
export function withoutUsualExtensions({
  extensions,
  ...rest
}: JsonObject): JsonObject | undefined {
  const declared = Object.entries(asObject(extensions));
  const others = declared.filter(([name]) => !Object.hasOwn(usualExtensions, name));
  if (others.length === declared.length) return undefined;
  return others.length > 0 ? { ...rest, extensions: Object.fromEntries(others) } : rest;
}
