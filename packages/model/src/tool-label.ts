/** What a tool may be able to do, gravest first, in words that go on from "can". */
export const abilities = {
  'runs-code': 'run code',
  destroys: 'destroy',
  'reaches-out': 'reach out',
} as const;

/** A guess at what a tool can do. */
export interface ToolLabel {
  name: keyof typeof abilities;
  source: 'name' | 'text' | 'parameter' | 'hint';
  /** The words, parameter or hint that the guess rests on. */
  evidence: string;
}
