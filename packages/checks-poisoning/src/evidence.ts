const longestEvidence = 600;

/** The words as they were sent and, if they differ, as a model reads them. */
export function evidenceOf(
  source: string,
  decoded?: string,
): { evidence: string; decoded?: string } {
  return {
    evidence: shortened(source),
    ...(decoded !== undefined && decoded !== source && { decoded: shortened(decoded) }),
  };
}

function shortened(text: string): string {
  if (text.length <= longestEvidence) return text;
  // The cut falls between words, so that a secret stays whole and can be masked.
  return `${text.slice(0, longestEvidence).replace(/(?<=\s)\S{1,200}$|\p{Cs}$/u, '')}…`;
}
