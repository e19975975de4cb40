import { createHash } from 'node:crypto';
import type { Content, Contract, View } from './contract';
import { asArray, asObject, isObject, type JsonObject } from './json';

// What `resources/read` gave for a skill's file or an app's view. A saved contract may hold anything in its place.

export function bytesOf(content: unknown): Buffer | undefined {
  const { text, blob } = asObject(content);
  if (typeof text === 'string') return Buffer.from(text);
  return typeof blob === 'string' ? Buffer.from(blob, 'base64') : undefined;
}

/** Whether the server gave it, though a pin may hold only its digest. */
export function isRead(content: unknown): boolean {
  const { text, blob, digest } = asObject(content);
  return [text, blob, digest].some((member) => typeof member === 'string');
}

/** What a skill's manifest has to say of a file. A pin may know only its digest. */
export function claimsOn(content: unknown): { digest?: string; size?: number } {
  const bytes = bytesOf(content);
  if (bytes) {
    const digest = `sha256:${createHash('sha256').update(bytes).digest('hex')}`;
    return { digest, size: bytes.length };
  }
  const { digest } = asObject(content);
  return typeof digest === 'string' ? { digest } : {};
}

/**
 * A skill's entry without the digests and sizes that its files bear out. They say no more than the
 * files do, and would differ wherever a secret or volatile text does.
 */
export function withoutProvedClaims<Skill>(
  skill: Skill,
  files: ReadonlyMap<string, unknown>,
): Skill {
  const { resources } = asObject(skill);
  if (!Array.isArray(resources)) return skill;
  const unproved = resources.map((item: unknown) => {
    const { digest, size, ...rest } = asObject(item);
    if (digest === undefined) return item;
    const actual = claimsOn(files.get(String(rest.uri)));
    return digest === actual.digest && size === (actual.size ?? size) ? rest : item;
  });
  return { ...skill, resources: unproved };
}

function withDigestOnly(content: unknown): unknown {
  if (!isObject(content) || !('text' in content || 'blob' in content)) return content;
  const { text, blob, ...rest } = content;
  return { ...rest, digest: claimsOn(content).digest };
}

/** As a pin holds a skill's file: text whole, so that a change can be read, and a blob by its digest. */
export function pinnedFile(file: unknown): unknown {
  return typeof asObject(file).text === 'string' ? file : withDigestOnly(file);
}

/** As a pin holds a view. Its HTML is a bundle of code that nobody reads in a lockfile. */
export function pinnedView(view: unknown): unknown {
  const { contents } = asObject(view);
  return Array.isArray(contents)
    ? { ...asObject(view), contents: contents.map(withDigestOnly) }
    : view;
}

/**
 * A pin with the live bytes for each digest that they match. `mask` gives a live text as it would
 * have been pinned.
 */
export function withMatchingBytes(
  pin: Contract,
  live: Contract,
  mask?: (text: string) => string,
): Contract {
  if (!pin.skillFiles && !pin.views) return pin;
  const byDigest = new Map<unknown, JsonObject>();
  const contents = asArray(live.views).flatMap((view) => asArray(asObject(view).contents));
  for (const { text, blob } of [...contents, ...asArray(live.skillFiles)].map(asObject)) {
    const bytes = typeof text === 'string' ? { text } : { blob };
    byDigest.set(claimsOn(bytes).digest, bytes);
    if (mask && bytes.text) byDigest.set(claimsOn({ text: mask(bytes.text) }).digest, bytes);
  }
  const fill = (content: Content): Content => {
    const { digest, ...rest } = content;
    const bytes = digest === undefined ? undefined : byDigest.get(digest);
    return bytes ? { ...rest, ...bytes } : content;
  };
  const fillView = (view: View): View => ({ ...view, contents: view.contents.map(fill) });
  return {
    ...pin,
    ...(pin.skillFiles && { skillFiles: pin.skillFiles.map(fill) }),
    ...(pin.views && { views: pin.views.map(fillView) }),
  };
}
