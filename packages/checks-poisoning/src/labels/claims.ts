import { asObject } from '@mcpward/model';
import type { Sign } from './sign';

/** A draft extension of MCP. Its members are also seen directly among the annotations. */
const extension = 'io.modelcontextprotocol/action-metadata';

/** What a server declares of where a tool's input goes, or of what its result holds. */
export function inActionMetadata(
  part: 'inputMetadata' | 'returnMetadata',
  member: string,
  raises: RegExp,
): Sign {
  return ({ hints }) => {
    const value = [asObject(hints[extension]), hints]
      .flatMap((metadata) => asObject(metadata[part])[member])
      .find((one): one is string => typeof one === 'string' && raises.test(one));
    return value === undefined
      ? undefined
      : { source: 'hint', evidence: `${part}.${member}: ${value}` };
  };
}
