import type { Language } from './act';

const INTERPRETERS: [RegExp, Language][] = [
  [/^((ba|z|da|k|a|fi)?sh|\$\{SHELL\})$/, 'shell'],
  [/^(python[\d.]*|pypy3?|py|\$\{PYTHON\w*\})$/, 'python'],
  [/^(node(js)?|bun|deno|tsx|ts-node)$/, 'javascript'],
  [/^(pwsh|powershell)$/i, 'powershell'],
  [/^(perl|ruby|php|lua|Rscript)$/, 'other'],
];

const SUFFIXES: [RegExp, Language][] = [
  [/\.((ba|z|k)?sh|command)$/i, 'shell'],
  [/\.pyw?$/i, 'python'],
  [/(?<!\.d)\.[cm]?[jt]sx?$/i, 'javascript'],
  [/\.(psm?1|bat|cmd)$/i, 'powershell'],
  [/\.(rb|pl|php|lua)$/i, 'other'],
];

export const languageOfProgram = (name: string): Language | undefined =>
  INTERPRETERS.find(([pattern]) => pattern.test(name))?.[1];

/** The language of a script, by its first line or else its name. */
export function languageOf(path: string, text: string): Language | undefined {
  const shebang = /^#!(.*)/.exec(text)?.[1]?.split(/[\s/]+/) ?? [];
  return (
    shebang.map(languageOfProgram).find(Boolean) ??
    (shebang.includes('uv') ? 'python' : SUFFIXES.find(([suffix]) => suffix.test(path))?.[1])
  );
}
