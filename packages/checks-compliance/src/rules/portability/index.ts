import type { Rule } from '@mcpward/model';
import { arrayItems } from './array-items';
import { booleanSchema } from './boolean-schema';
import { emptyDescription } from './empty-description';
import { exclusiveBounds } from './exclusive-bounds';
import { headerType } from './header-type';
import { nonStringEnum } from './non-string-enum';
import { oldDraftKeywords } from './old-draft-keywords';
import { openObject } from './open-object';
import { optionalProperty } from './optional-property';
import { otherClients } from './other-clients';
import { outputCompiles } from './output-compiles';
import { outputDialect } from './output-dialect';
import { outputRoot } from './output-root';
import { outputTuple } from './output-tuple';
import { parameterName } from './parameter-name';
import { patternAnchors } from './pattern-anchors';
import { patternLookaround } from './pattern-lookaround';
import { rootKeywords } from './root-keywords';
import { rootProperties } from './root-properties';
import { schemaSize } from './schema-size';
import { stringFormat } from './string-format';
import { toolCount } from './tool-count';
import { toolName } from './tool-name';
import { typeList } from './type-list';
import { undeclaredRequired } from './undeclared-required';
import { unsupportedKeyword } from './unsupported-keyword';

const limitRules = [
  rootKeywords,
  rootProperties,
  parameterName,
  oldDraftKeywords,
  booleanSchema,
  outputCompiles,
  outputRoot,
  outputDialect,
  outputTuple,
  arrayItems,
  patternLookaround,
  patternAnchors,
  stringFormat,
  typeList,
  headerType,
  unsupportedKeyword,
  optionalProperty,
  openObject,
  schemaSize,
  exclusiveBounds,
  nonStringEnum,
  undeclaredRequired,
  emptyDescription,
  toolName,
  toolCount,
];

export const portabilityRules: readonly Rule[] = [
  ...limitRules.map(({ rule }) => rule),
  otherClients(limitRules),
];
