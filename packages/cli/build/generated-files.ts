import { fileURLToPath } from 'node:url';
import { lockfileSchema } from '@mcpward/lockfile/internal';
import { format, resolveConfig } from 'prettier';
import { configSchema } from '../src/config/schema';
import { catalogue } from '../src/rules/catalogue';
import { ruleReference } from './rule-reference';

/** The committed files that follow from the source, by path. */
export async function generatedFiles(): Promise<Map<string, string>> {
  return new Map([
    await formatted('../schemas/config.schema.json', JSON.stringify(configSchema)),
    await formatted('../schemas/lockfile.schema.json', JSON.stringify(lockfileSchema)),
    await formatted('../../../docs/rules.md', ruleReference(catalogue())),
  ]);
}

async function formatted(path: string, text: string): Promise<[string, string]> {
  const filepath = fileURLToPath(new URL(path, import.meta.url));
  return [filepath, await format(text, { ...(await resolveConfig(filepath)), filepath })];
}
