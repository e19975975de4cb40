import { declaresSkills, type Content, type Contract, type View } from '@mcpward/model';
import { viewsNamedIn } from '@mcpward/model/internal';
import type { ListSource } from '../lists';
import { Reader } from './reader';
import { captureSkills } from './skills';

export { captureFallbackTools } from './fallback-tools';

/** The skills and the app views behind a contract's lists. `known` are files that need not be read again. */
export async function captureServed(
  source: ListSource,
  contract: Contract,
  known: readonly Content[],
): Promise<Pick<Contract, 'skills' | 'skillFiles' | 'views'>> {
  const reader = new Reader(source);
  const views = await reader.each(viewsNamedIn(contract), async (uri): Promise<View> => ({
    uri,
    contents: await reader.read(uri),
  }));
  return {
    ...(declaresSkills(contract) && (await captureSkills(reader, contract, known))),
    ...(views.length > 0 && { views }),
  };
}
