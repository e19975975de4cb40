import type { Rule } from '@mcpward/model';
import { appView } from './app-view';
import { fieldTypes } from './field-types';
import { iconSource } from './icon-source';
import { resourceUri } from './resource-uri';
import { satisfiable } from './satisfiable';
import { toolAnnotations } from './tool-annotations';
import { toolDescription } from './tool-description';
import { toolInputSchema } from './tool-input-schema';
import { toolName } from './tool-name';
import { toolOutputSchema } from './tool-output-schema';
import { uniqueNames } from './unique-names';
import { xMcpHeader } from './x-mcp-header';

export const schemaRules: readonly Rule[] = [
  toolName,
  uniqueNames,
  toolDescription,
  toolInputSchema,
  toolOutputSchema,
  satisfiable,
  toolAnnotations,
  xMcpHeader,
  fieldTypes,
  resourceUri,
  iconSource,
  appView,
];
