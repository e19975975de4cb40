import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { decodeText } from '@mcpward/files';
import { McpwardError } from '@mcpward/model';
import { codeOf } from '@mcpward/model/internal';
import { escapeVariables, expandVariables } from '@mcpward/secrets/variables';

export interface Rewrite {
  /** It has one group, which is given to `to`. */
  pattern: RegExp;
  to: (match: string, translator: Translator) => string;
}

/** What the placeholders of one file stand for. */
export interface Surroundings {
  env: NodeJS.ProcessEnv;
  home: string;
  project: string;
  /** The folder of the file, or the root of the plugin that it belongs to. */
  folder: string;
  /** The id of that plugin, if it is an installed one. */
  plugin?: string;
  /** The default of a value that the client would prompt for. */
  defaultOfInput: (id: string) => string | undefined;
  /** Whether the client will be there to prompt, so that an input needs no value yet. */
  mayPrompt?: boolean;
  /** Told of each further file that is read. */
  onRead?: (file: string) => void;
}

/** Rewrites the strings of one entry. Nothing is expanded, so that the caller can mask secrets. */
export class Translator {
  /** Values that the rewritten text refers to, and that do not come from the environment. */
  readonly supplied = new Map<string, string>();
  readonly environmentUsed = new Set<string>();
  readonly filesRead = new Set<string>();

  constructor(
    private readonly rewrites: readonly Rewrite[],
    readonly surroundings: Surroundings,
  ) {}

  readonly translate = (text: string): string => {
    const { rewrites } = this;
    const anyOf = [...rewrites.map(({ pattern }) => pattern.source), '\\$\\{'].join('|');
    const placeholder = new RegExp(`(?<!\\$)(\\$*)(?:${anyOf})`, 'g');
    return text.replace(
      placeholder,
      (written, dollars: string, ...groups: (string | undefined)[]) => {
        const index = rewrites.findIndex((_, at) => groups[at] !== undefined);
        const rewritten = rewrites[index]?.to(groups[index] ?? '', this);
        return rewritten === undefined
          ? escapeVariables(written)
          : this.literal(dollars) + rewritten;
      },
    );
  };

  /** Text that must not run together with its neighbours, as `$` and `${A}` would into an escape. */
  literal(text: string): string {
    return /[${]/.test(text) ? this.supply('TEXT', text) : text;
  }

  fromEnvironment(name: string, fallback?: string): string {
    if (!/^[A-Za-z_]\w*$/.test(name)) return this.fromOddlyNamed(name);
    this.environmentUsed.add(name);
    return fallback === undefined ? `\${${name}}` : `\${${name}:-${fallback}}`;
  }

  fromFile(path: string): string {
    const name = `FILE_${basename(path).replace(/\W/g, '_')}`;
    return this.supply(name, this.readFile(path, this.surroundings.folder).trim());
  }

  /** A reference to a value, under a name that means nothing else in this entry. */
  supply(name: string, value: string): string {
    const isTaken = this.environmentUsed.has(name) || (this.supplied.get(name) ?? value) !== value;
    if (isTaken) return this.supply(`${name}_`, value);
    this.supplied.set(name, value);
    return `\${${name}}`;
  }

  /** For a path that is needed now. */
  expand(text: string): string {
    const { env, home } = this.surroundings;
    return expandVariables(this.translate(text), {
      valueOf: (name) => this.supplied.get(name) ?? env[name],
      onUse: () => undefined,
      onMissing: notSet,
    }).replace(/^~(?=[\\/]|$)/, () => home);
  }

  readFile(path: string, from: string): string {
    const file = resolve(from, this.expand(path));
    this.filesRead.add(file);
    this.surroundings.onRead?.(file);
    try {
      return decodeText(readFileSync(file), path);
    } catch (cause) {
      if (cause instanceof McpwardError) throw cause;
      throw new McpwardError(`its file ${path} could not be read (${String(codeOf(cause))})`, {
        remedy: 'Create it here too, or take the values from the environment.',
        cause,
      });
    }
  }

  /** Our syntax cannot spell a name such as `ProgramFiles(x86)`. */
  private fromOddlyNamed(name: string): string {
    const value = this.surroundings.env[name] ?? notSet(name);
    return this.supply(`ENV_${name.replace(/\W/g, '_')}`, value);
  }
}

function notSet(name: string): never {
  throw new McpwardError(`the variable ${name} is not set`, { remedy: 'Set it.' });
}
