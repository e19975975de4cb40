import { asArray, listOf, plural, type Contract } from '@mcpward/model';

const nouns = [
  ['tools', 'tool'],
  ['prompts', 'prompt'],
  ['resources', 'resource'],
  ['resourceTemplates', 'resource template'],
  ['skills', 'skill'],
  ['views', 'view'],
] as const;

/** Such as `14 tools and 2 prompts`. */
export function describeSize(contract: Contract): string {
  return listOf(
    nouns.flatMap(([member, noun]) => {
      const { length } = asArray(contract[member]);
      return length > 0 || member === 'tools' ? [plural(length, noun)] : [];
    }),
  );
}
