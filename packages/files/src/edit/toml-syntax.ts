import { parseTOML, type AST } from 'toml-eslint-parser';
import type { Path } from './edit';
import { startsWith, type Mention, type Syntax } from './syntax';

export const tomlSyntax: Syntax = {
  key: (name) => (/^[\w-]+$/.test(name) ? name : JSON.stringify(name)),
  assign: ' = ',
  survey(text, root) {
    const mentions: Mention[] = [];
    const spellings = new Map<string, string>();
    const visit = (
      node: AST.TOMLTable | AST.TOMLKeyValue,
      parent: Path,
      inBraces: boolean,
    ): void => {
      const value = node.type === 'TOMLKeyValue' ? node.value : undefined;
      const items = value?.type === 'TOMLArray' ? value.elements : undefined;
      const spans = { value: value?.range, items: items?.map(({ range }) => range) };
      let path = parent;
      for (const key of node.key.keys) {
        path = [...path, key.type === 'TOMLBare' ? key.name : key.value];
        if (!startsWith(path, root)) continue;
        const isLast = key === node.key.keys.at(-1);
        mentions.push({
          path,
          start: node.range[0],
          key: key.range,
          inBraces,
          ...(isLast && spans),
        });
      }
      for (const one of startsWith(path, root) ? (items ?? [value]) : []) {
        if (one?.type === 'TOMLValue' && one.kind === 'string')
          spellings.set(one.value, text.slice(...one.range));
      }
      if (node.type === 'TOMLTable') for (const member of node.body) visit(member, path, false);
      if (value?.type === 'TOMLInlineTable')
        for (const member of value.body) visit(member, path, true);
    };
    for (const node of parseTOML(text, { tomlVersion: '1.1' }).body[0].body) visit(node, [], false);
    return { mentions, spellings };
  },
};
