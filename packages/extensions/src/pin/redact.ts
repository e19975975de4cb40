import type { Extension, Finding } from '@mcpward/model';
import { mapLeaves } from '@mcpward/model/internal';
import { isWeak } from '@mcpward/secrets/internal';
import { isStructured } from '../read/parse-file';
import { Masker } from './mask';

/** Rules read files as they are, so what they quote may hold a secret. This masks it as a pin would. */
export function redactorOf({ files }: Extension): (finding: Finding) => Finding {
  let masker: Masker | undefined;
  const mask = (leaf: unknown): unknown => {
    if (typeof leaf !== 'string') return leaf;
    if (!masker) {
      masker = new Masker();
      for (const file of files) if (isStructured(file)) masker.data(file.data);
    }
    // A quote may have a value without the name that gives it away.
    const known = [...masker.secrets].filter(([value]) => leaf.includes(value) && !isWeak(value));
    return masker.prose(
      known.reduce((text, [value, masked]) => text.replaceAll(value, masked), leaf),
    );
  };
  return (finding) => {
    const { message, evidence, decoded, remedy, expected, actual, excerpts } = finding;
    const quotes = mapLeaves(
      { message, evidence, decoded, remedy, expected, actual, excerpts },
      mask,
    );
    return { ...finding, ...(quotes as Partial<Finding>) };
  };
}
