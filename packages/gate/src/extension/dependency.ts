import { describeFiles, extensionOf, redactorOf } from '@mcpward/extensions/pin';
import { groupBy, listOf, type Extension, type ExtensionPin, type Finding } from '@mcpward/model';
import { createFinding } from '@mcpward/model/internal';
import { inputRule } from '../command-rules';
import type { Dependency } from '../dependency';
import { changeFinding } from '../own-rules';
import { compareExtension, fingerprintOf, outlineOf } from './compare';

export interface ExtensionSides {
  pinned?: ExtensionPin;
  /** What would be pinned now. Only a comparison needs it. */
  live?: ExtensionPin;
  /** As it was read from its files. */
  extension: Extension;
  validations?: Dependency['facts']['validations'];
}

export function extensionDependency(
  name: string,
  { pinned, live, extension, validations }: ExtensionSides,
): Dependency {
  return {
    name,
    subject: { kind: 'extension', name },
    facts: { extension, validations },
    builtInRules: async () => (await import('@mcpward/extensions/rules')).extensionRules,
    redact: redactorOf(extension),
    compare: pinned && live && (() => compareExtension(name, { pinned, live, extension })),
  };
}

/** An extension of which there are only pins. One side may be missing. */
export function savedExtension(
  name: string,
  pinned?: ExtensionPin,
  live?: ExtensionPin,
): Dependency {
  const nothing: ExtensionPin = { files: new Map() };
  if (!live) return removedExtension(name, pinned ?? nothing);
  return extensionDependency(name, {
    pinned: pinned ?? nothing,
    live,
    extension: extensionOf(live),
  });
}

/** An extension that was pinned, and is no longer in the config. */
export function removedExtension(name: string, pinned: ExtensionPin): Dependency {
  const removal = changeFinding(name, {
    class: 'feature_removed',
    subject: { kind: 'extension', name },
    pointer: '',
    message: `extension removed, with its ${describeFiles(pinned)}`,
  });
  const comparison = {
    findings: [removal],
    pinned: {},
    isSame: true,
    fingerprint: () => fingerprintOf(pinned),
    outline: () => outlineOf(pinned),
  };
  return { name, facts: {}, compare: () => Promise.resolve(comparison) };
}

/** Says what was not read, so that a pass is not taken to cover it. */
export function unreadParts(name: string, { leftOut }: Extension): Finding[] {
  return [...groupBy(leftOut, ({ reason }) => reason)].map(([reason, parts]) =>
    createFinding('skip', inputRule, name, {
      subject: { kind: 'extension', name },
      message: `Left out ${listOf(parts.map(({ path }) => path))}: ${reason}.`,
      remedy: 'To cover one, name it or its target by itself.',
    }),
  );
}
