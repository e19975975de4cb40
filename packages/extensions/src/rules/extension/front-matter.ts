import { asObject } from '@mcpward/model';
import { isStructured } from '../../read/parse-file';
import { extensionRule, type Fault } from '../define';
import { missing, misshapen, type Shapes } from './fields';

const SHAPES: Shapes = {
  description: 'a string',
  model: 'a string or a list of strings',
  'allowed-tools': 'a string or a list of strings',
  'disallowed-tools': 'a string or a list of strings',
  hooks: 'an object',
};

/** Keys that look as if they limit something, and that a client passes over in this kind of file. */
const MISTAKEN: Record<string, Record<string, string>> = {
  skill: {
    allowedTools: 'allowed-tools',
    allowed_tools: 'allowed-tools',
    disallowedTools: 'disallowed-tools',
  },
  agent: { 'allowed-tools': 'tools', allowedTools: 'tools', 'disallowed-tools': 'disallowedTools' },
};

export const frontMatter = extensionRule({
  id: 'extension/front-matter',
  severity: 'warning',
  summary:
    'Skills and agents have a name and a description, and their fields have the right types.',
  help:
    'The model chooses a skill or an agent by its description, and an agent without a name is not ' +
    'loaded. Front matter counts only if `---` is the very first line of the file.',
  check({ files, fault }) {
    for (const file of files) {
      const { kind, text = '' } = file;
      if (!/^(skill|agent|command)$/.test(kind) || isStructured(file) || file.problem) continue;
      if (file.data === undefined) {
        if (/^\s+---\n/.test(text))
          fault(file, {
            message: 'The front matter is ignored, since the file does not start with it.',
          });
        else if (kind !== 'command') fault(file, { message: `The ${kind} has no front matter.` });
        continue;
      }
      const data = asObject(file.data);
      const given = Object.fromEntries(Object.entries(data).filter(([, value]) => value !== null));
      const faults = [
        ...(kind === 'command' ? [] : missing(data, ['name', 'description'])),
        ...misshapen(given, SHAPES),
        ...Object.entries(MISTAKEN[kind] ?? {}).flatMap(([key, meant]): Fault[] =>
          key in data && !(meant in data)
            ? [{ path: [key], message: `\`${key}\` has no effect here. The key is \`${meant}\`.` }]
            : [],
        ),
      ];
      for (const found of faults) fault(file, found);
    }
  },
});
