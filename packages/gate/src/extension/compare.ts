import { describeFiles, extensionOf, extentOf, isSamePin, placeIn } from '@mcpward/extensions/pin';
import {
  compareText,
  type Extension,
  type ExtensionPin,
  type Finding,
  type Outline,
} from '@mcpward/model';
import { createFinding } from '@mcpward/model/internal';
import type { Comparison } from '../dependency';
import { changeFinding, lockRule } from '../own-rules';

interface BothSides {
  pinned: ExtensionPin;
  live: ExtensionPin;
  extension: Extension;
}

export async function compareExtension(name: string, sides: BothSides): Promise<Comparison> {
  const { pinned, live, extension } = sides;
  const isSame = isSamePin(pinned, live);
  const changes = isSame ? [] : await classify(name, sides);
  const unchanged = createFinding('pass', lockRule, name, {
    subject: { kind: 'extension', name },
    message: `No drift in ${describeFiles(pinned)}.`,
  });
  return {
    findings: changes.length > 0 ? changes : [unchanged],
    pinned: { extension: isSame ? extension : extensionOf(pinned, { extension, pin: live }) },
    isSame,
    fingerprint: () => [fingerprintOf(pinned), fingerprintOf(live)],
    outline: () => outlineOf(pinned, live),
  };
}

async function classify(name: string, { pinned, live, extension }: BothSides): Promise<Finding[]> {
  const { diffExtensions } = await import('@mcpward/extensions/compare');
  const files = new Map(extension.files.map((file) => [file.path, file]));
  return diffExtensions(pinned, live, extension).map(({ change, spot, newText }) => {
    const file = files.get(change.subject.name);
    return {
      ...changeFinding(name, change),
      location: file && placeIn(extension, file, spot).location,
      newText: newText ? [{ pointer: '/text', text: newText }] : undefined,
    };
  });
}

export function fingerprintOf({ files }: ExtensionPin): unknown {
  return [...files]
    .sort(([a], [b]) => compareText(a, b))
    .map(([path, { kind, text, data, digest }]) => ({ path, kind, text, data, digest }));
}

export function outlineOf(pinned: ExtensionPin, live?: ExtensionPin): Outline {
  return {
    kind: 'extension',
    before: pinned.files.size > 0 ? extentOf(pinned) : undefined,
    after: live && extentOf(live),
  };
}
