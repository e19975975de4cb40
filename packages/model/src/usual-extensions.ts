import { appsExtension } from './apps';
import { skillsExtension } from './skills';

/** What we declare unless told otherwise, since a server may keep tools for the clients that do. */
export const usualExtensions = {
  [appsExtension]: { mimeTypes: ['text/html;profile=mcp-app'] },
  [skillsExtension]: {},
};
