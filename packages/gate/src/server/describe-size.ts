import { entriesOf, listOf, plural, type Contract } from '@mcpward/model';

const nouns = [
  ['tool', 'tool'],
  ['prompt', 'prompt'],
  ['resource', 'resource'],
  ['resourceTemplate', 'resource template'],
  ['skill', 'skill'],
  ['view', 'view'],
] as const;

/** Such as `14 tools and 2 prompts`. */
export function describeSize(contract: Contract): string {
  return listOf(
    nouns.flatMap(([kind, noun]) => {
      const { length } = entriesOf(contract, kind);
      return length > 0 || kind === 'tool' ? [plural(length, noun)] : [];
    }),
  );
}
