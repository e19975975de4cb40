import { compileFunction } from 'node:vm';
import { parse, tokTypes, type Token } from 'acorn';

/** A script with none of these can neither call, import, export nor assign anything. */
const acting = new Set([
  tokTypes.parenL,
  tokTypes.backQuote,
  tokTypes.eq,
  tokTypes.assign,
  tokTypes._new,
  tokTypes._import,
  tokTypes._export,
]);

/** Whether a text does something if Node loads it, as it will under any file name. */
export function isCode(source: string): boolean {
  // V8 takes some scripts that acorn refuses, and V8 decides.
  return acts(source, 'script') ?? acts(source, 'module') ?? compiles(source);
}

/** Gives nothing if the text does not parse. */
function acts(source: string, sourceType: 'script' | 'module'): boolean | undefined {
  let isActing = false;
  const onToken = ({ type }: Token): void => {
    isActing ||= acting.has(type);
  };
  try {
    parse(source, { ecmaVersion: 'latest', sourceType, allowReturnOutsideFunction: true, onToken });
    return isActing;
  } catch (error) {
    // Nesting that is too much for this parser may not be too much for Node's.
    return error instanceof SyntaxError && !/stack space/.test(error.message) ? undefined : true;
  }
}

/** The function is made, and never called. */
function compiles(source: string): boolean {
  try {
    compileFunction(source);
    return true;
  } catch {
    return false;
  }
}
