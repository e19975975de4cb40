import { scanContract } from './scan';

/**
 * What a text is to the model that reads it: the `description` of a tool, a server's `instructions`,
 * a `skill` or instruction file, which gives orders by nature, or the `result` of a call.
 */
export type Role = 'description' | 'instructions' | 'skill' | 'result';

export interface TextFinding {
  /** The rule's id, such as `security/concealment`. */
  id: string;
  severity: 'error' | 'warning';
  message: string;
  owasp: string;
  /** Offsets in the text, as `slice` takes them. */
  start: number;
  end: number;
  /** The words between the offsets, shortened if they are many. */
  evidence: string;
  /** The evidence with its disguise taken off. */
  decoded?: string;
}

/** Finds the orders and disguises in one text, in the order in which they stand. */
export function scanText(text: string, { role }: { role: Role }): TextFinding[] {
  const contract =
    role === 'description' ? { tools: [{ name: '', description: text }] } : { instructions: text };
  return scanContract(contract)
    .map(({ id, severity, message, owasp = '', evidence = '', decoded }): TextFinding => {
      const start = Math.max(0, text.indexOf(evidence.slice(0, 20)));
      const end = Math.min(text.length, start + evidence.length);
      const found = { id, message, owasp, start, end, evidence, ...(decoded && { decoded }) };
      return { ...found, severity: severity === 'error' ? 'error' : 'warning' };
    })
    .sort((a, b) => a.start - b.start);
}
