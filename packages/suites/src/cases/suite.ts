import type { Location } from '@mcpward/model';
import type { FromSchema } from 'json-schema-to-ts';
import type { suiteSchema } from './suite-schema';

type Frozen<Value> = unknown extends Value
  ? Value
  : { readonly [Key in keyof Value]: Frozen<Value[Key]> };

/** Cases that run in order. The keys are those of `suites` in the config. */
export type Suite = Frozen<FromSchema<typeof suiteSchema>>;
export type SuiteCase = Suite['cases'][number];
export type Expectations = NonNullable<SuiteCase['expect']>;
export type Conditions = NonNullable<Expectations['assert']>[string];

/** A suite that may have come from a file. */
export interface LocatedSuite extends Suite {
  cases: readonly LocatedCase[];
  /** The folder that this suite's golden paths are relative to. */
  root?: string;
  location?: Location;
}

export interface LocatedCase extends SuiteCase {
  location?: Location;
}

export interface SuiteOptions {
  /** The folder that golden paths are relative to. By default, the working directory. */
  root?: string;
  /** Writes golden files instead of comparing with them. */
  updateGolden?: boolean;
  /** Is told the path of each golden file that was written. */
  onGoldenWritten?: (file: string) => void;
  /** A regular expression that selects cases by name, ignoring letter case. */
  grep?: string;
  /** Takes secrets out of a JSON value before it is written to a golden file or compared with one. */
  redact?: (value: unknown) => unknown;
  /** Puts back what an earlier `redact` took out of a golden file, in case today's takes out less. */
  restore?: (value: unknown) => unknown;
}
