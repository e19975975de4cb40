/** What a tool may be able to do, gravest first, in words that go on from "can". */
export const abilities = {
  'runs-code': 'run code',
  destroys: 'destroy',
  'reaches-out': 'reach out',
} as const;

/** The parts that tools play in a leak, in the order in which an agent would use them. */
export const flowRoles = {
  untrusted: 'reads untrusted content',
  private: 'reads private data',
  outbound: 'sends data out',
} as const;

export type FlowRole = keyof typeof flowRoles;

/** A guess at what a tool can do. */
export interface ToolLabel<Name extends string = keyof typeof abilities> {
  name: Name;
  source: 'name' | 'text' | 'parameter' | 'hint';
  /** The words, parameter or hint that the guess rests on. */
  evidence: string;
}
