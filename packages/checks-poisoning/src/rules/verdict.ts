/** An error is what a reviewer would reject; a warning is what a reviewer should read. */
export interface Verdict {
  severity: 'error' | 'warning';
  message: string;
}

export function error(message: string): Verdict {
  return { severity: 'error', message };
}

export function warning(message: string): Verdict {
  return { severity: 'warning', message };
}

/** The first error, or else the first warning. */
export function gravest<Found extends Verdict>(
  verdicts: readonly (Found | undefined)[],
): Found | undefined {
  return verdicts.find((verdict) => verdict?.severity === 'error') ?? verdicts.find(Boolean);
}

const longestEvidence = 600;

/** The words as the server sent them and, if they differ, as a model reads them. */
export function evidenceOf({ source, text }: { source: string; text?: string | undefined }): {
  evidence: string;
  decoded?: string;
} {
  return {
    evidence: shortened(source),
    ...(text !== undefined && text !== source && { decoded: shortened(text) }),
  };
}

function shortened(text: string): string {
  if (text.length <= longestEvidence) return text;
  // The cut falls between words, so that a secret stays whole and can be masked.
  return `${text.slice(0, longestEvidence).replace(/(?<=\s)\S{1,200}$|\p{Cs}$/u, '')}…`;
}
