import { parseTree, type Node } from 'jsonc-parser';
import type { Path } from './edit';
import { startsWith, type Mention, type Span, type Syntax } from './syntax';

const spanOf = ({ offset, length }: Node): Span => [offset, offset + length];

export const jsonSyntax: Syntax = {
  key: (name) => JSON.stringify(name),
  assign: ': ',
  survey(text, root) {
    const mentions: Mention[] = [];
    const spellings = new Map<string, string>();
    const visit = (object: Node | undefined, parent: Path): void => {
      for (const { children: [key, value] = [] } of (object?.type === 'object' &&
        object.children) ||
        []) {
        if (!key || !value) continue;
        const path = [...parent, String(key.value)];
        if (startsWith(root, path) || startsWith(path, root)) visit(value, path);
        if (!startsWith(path, root)) continue;
        const items = value.type === 'array' ? value.children : undefined;
        const spans = { key: spanOf(key), value: spanOf(value), items: items?.map(spanOf) };
        mentions.push({ path, start: key.offset, ...spans, inBraces: true });
        for (const node of items ?? [value])
          if (node.type === 'string')
            spellings.set(String(node.value), text.slice(...spanOf(node)));
      }
    };
    visit(parseTree(text, [], { allowTrailingComma: true }), []);
    return { mentions, spellings };
  },
};
