import { detectDisguises } from './detectors/disguises';
import { detectOrders, type PeerTools } from './detectors/orders';
import { detectOutright } from './detectors/outright';
import { evidenceOf } from './evidence';
import { unwrapped } from './language/split';
import { owaspOf } from './owasp';
import { passageOf, type Passage, type Role } from './passages';
import { merge, severityOf } from './signal';

export interface TextFinding {
  /** The rule's id, such as `security/concealment`. */
  id: string;
  severity: 'error' | 'warning';
  message: string;
  owasp: string;
  /** Offsets in the text, as `slice` takes them. */
  start: number;
  end: number;
  /** The words between the offsets, on one line, and shortened if they are many. */
  evidence: string;
  /** The evidence with its disguise taken off. */
  decoded?: string;
}

/** Finds the orders and disguises in one text, in the order in which they stand. */
export function scanText(text: string, { role }: { role: Role }): TextFinding[] {
  return scanPassage(passageOf(text, role));
}

export function scanPassage(passage: Passage, peers?: PeerTools): TextFinding[] {
  const orders = [...detectOutright(passage), ...detectOrders(passage, peers)];
  return merge(orders, detectDisguises(passage)).map(
    ({ id, confidence, message, start, end, decoded }) => ({
      id,
      severity: severityOf(confidence),
      message,
      owasp: owaspOf[id],
      start,
      end,
      ...evidenceOf(unwrapped(passage.text.slice(start, end)), decoded),
    }),
  );
}
