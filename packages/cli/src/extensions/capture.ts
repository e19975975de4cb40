import { homedir } from 'node:os';
import { join } from 'node:path';
import { captureNamed, extensionName, pinExtension, type Surroundings } from '@mcpward/extensions';
import { extensionDependency, removedExtension, unreadParts } from '@mcpward/gate/extension';
import { couldNotCheck, inputRule, lockRule, type Dependency } from '@mcpward/gate/internal';
import type { Lockfile } from '@mcpward/lockfile';
import { McpwardError, type Extension, type ExtensionPin, type Finding } from '@mcpward/model';
import { lockName } from '../config/find-config';
import { serverNamed, type Project } from '../project';
import type { Checked } from '../report/locations';
import type { Server } from '../servers/server';
import type { ExtensionEntry } from './entry';
import { validationsOf } from './validations';

/** An extension that a command was asked about. It has no `extension` if it could not be read. */
export interface Captured extends Checked {
  extension?: Extension;
  validations?: ReturnType<typeof validationsOf>;
  findings: Finding[];
}

export interface Surveyed extends Captured {
  /** What would be pinned now. */
  pin?: ExtensionPin;
}

/** The config's entries, each once. One that has the name of a server is written with `./`. */
export function configuredExtensions(
  { config, root, source }: Project,
  isServer: (name: string) => boolean,
): ExtensionEntry[] {
  const entries = (config.extensions ?? []).map((written, index) => {
    const name = extensionName(written, { root, home: homedir() });
    return {
      name: isServer(name) ? `./${name}` : name,
      location: source?.locate(['extensions', index]),
    };
  });
  return [...new Map(entries.map((entry) => [entry.name, entry])).values()];
}

/** For the extensions of a project's config. */
export function surroundingsOf({ root, env, lockPath, source }: Project): Surroundings {
  return {
    root,
    env,
    home: homedir(),
    isProject: true,
    except: [lockPath, join(root, lockName), ...(source ? [source.file] : [])],
  };
}

export async function capture(
  project: Project,
  { name, location }: ExtensionEntry,
  surroundings: Surroundings,
): Promise<Captured> {
  const checked = {
    server: { ...serverNamed(project, name), location },
    kind: 'extension',
  } as const;
  const subject = { kind: 'extension', name } as const;
  try {
    const extension = await captureNamed(name, surroundings);
    return {
      ...checked,
      extension,
      validations: validationsOf(project, extension),
      findings: unreadParts(name, extension),
    };
  } catch (error) {
    if (!(error instanceof McpwardError)) throw error;
    return { ...checked, findings: [{ ...couldNotCheck(inputRule, name, error), subject }] };
  }
}

/** The selected extensions of the config, and the pinned ones that have left it. */
export class ExtensionSurvey {
  private constructor(
    readonly entries: readonly Surveyed[],
    private readonly isGone: (name: string) => boolean,
  ) {}

  static async of(
    project: Project,
    {
      extensions,
      isExtensionGone,
    }: { extensions: readonly ExtensionEntry[]; isExtensionGone: (name: string) => boolean },
    lock?: Lockfile,
  ): Promise<ExtensionSurvey> {
    const surroundings = { ...surroundingsOf(project), shared: true };
    const folders = { project: project.root, home: surroundings.home };
    const entries: Surveyed[] = [];
    for (const entry of extensions) {
      const captured = await capture(project, entry, surroundings);
      const { extension } = captured;
      entries.push({
        ...captured,
        pin:
          extension && (await pinExtension(extension, folders, lock?.extensions?.get(entry.name))),
      });
    }
    return new ExtensionSurvey(entries, isExtensionGone);
  }

  dependencies(
    lock: Lockfile | undefined,
    {
      inFull,
      isCompared,
    }: { inFull?: (pinned?: ExtensionPin) => boolean; isCompared?: (server: Server) => boolean },
  ): Dependency[] {
    const listed = this.entries.flatMap(({ server, extension, validations, pin: live }) => {
      const pinned =
        isCompared?.(server) === false ? undefined : lock?.extensions?.get(server.name);
      const isInFull = inFull?.(pinned) ?? false;
      if (!extension || (!pinned && !isInFull)) return [];
      return {
        ...extensionDependency(server.name, { pinned, live, extension, validations }),
        inFull: isInFull,
      };
    });
    return [
      ...listed,
      ...this.goneFrom(lock).map(([name, pinned]) => removedExtension(name, pinned)),
    ];
  }

  /** What each entry of the lockfile would become. */
  pins(lock?: Lockfile): [string, ExtensionPin | undefined][] {
    return [
      ...this.entries.flatMap(({ server, pin }): [string, ExtensionPin][] =>
        pin ? [[server.name, pin]] : [],
      ),
      ...this.goneFrom(lock).map(([name]): [string, undefined] => [name, undefined]),
    ];
  }

  /** What the config asks for and the lockfile lacks. */
  missingPins(lock: Lockfile): Finding[] {
    return this.entries.flatMap(({ server: { name }, extension }) => {
      if (!extension || lock.extensions?.has(name)) return [];
      const error = new McpwardError(`Extension "${name}" is not in the lockfile.`, {
        remedy: 'Pin it with `mcpward baseline`.',
      });
      return { ...couldNotCheck(lockRule, name, error), subject: { kind: 'extension', name } };
    });
  }

  private goneFrom(lock?: Lockfile): [string, ExtensionPin][] {
    return [...(lock?.extensions ?? [])].filter(([name]) => this.isGone(name));
  }
}
