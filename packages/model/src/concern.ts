/** The kinds of new power, gravest first. A report names each one on its first screen. */
export const powers = [
  /** Other code runs, or the code can do more. */
  'code',
  /** Text or a file that looks like an attack. */
  'security',
  /** More may happen without asking, as when a hint changes. */
  'permission',
  /** Tools that together can be made to leak. */
  'flow',
  /** A new tool that runs code, destroys or reaches out. */
  'tool',
] as const;

/** Why a reviewer should read a finding, in reading order. What has no concern is read last. */
export const concerns = [...powers, 'breaking', 'text'] as const;

export type Concern = (typeof concerns)[number];
