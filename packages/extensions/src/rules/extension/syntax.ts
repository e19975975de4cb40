import { extensionRule } from '../define';

export const syntax = extensionRule({
  id: 'extension/syntax',
  severity: 'error',
  summary: 'Every manifest, settings file and front matter can be parsed.',
  help:
    'A client skips a file that it cannot parse, or loads it without any of its fields, and seldom ' +
    'says so. Front matter is read as leniently as clients read it, so an unquoted glob or colon is fine.',
  check({ files, fault }) {
    for (const file of files) {
      const problem = file.kind === 'text' ? undefined : file.problem;
      if (!problem) continue;
      // A rule's text is still used, and Cursor reads its three fields line by line.
      const severity = file.kind === 'instructions' ? 'warning' : 'error';
      fault(file, { line: problem.line ?? 1, severity, message: `${problem.message}.` });
    }
  },
});
