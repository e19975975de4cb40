import type { Config } from './types';

/** Each rule that the config has a setting for, with the setting's path in the file. */
export function rulesNamedIn(config: Config): { id: string; path: string[] }[] {
  const under = (
    path: string[],
    { rules = {} }: Pick<Config, 'rules'> = {},
  ): { id: string; path: string[] }[] =>
    Object.keys(rules).map((id) => ({ id, path: [...path, 'rules', id] }));
  return [
    ...under([], config),
    ...under(['server'], config.server),
    ...Object.entries(config.servers ?? {}).flatMap(([name, own]) => under(['servers', name], own)),
  ];
}
