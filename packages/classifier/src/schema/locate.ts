import { both, type Pair } from '../difference';
import { align, type Aligned } from './align';
import { constraintEdit } from './constraint-edit';
import type { Edit } from './edit';
import { TooManyPlaces, type Outline } from './outline';
import { propertyEdits } from './property-edits';
import type { Answer } from './prover';
import type { Role } from './roles';

export interface Located {
  aligned: Aligned[];
  edits: Edit[];
  /** Why the schemas could not be compared place by place. */
  doubt?: Answer;
}

/** The places of two schemas, side by side, and the edits at each. */
export function locate(outlines: Pair<Outline>, role: Role): Located {
  const implied = role.implied.map((schema) => ({ schema, pointer: `${role.pointer}/type` }));
  try {
    const aligned = align(
      outlines,
      both(outlines, ({ root }) => [root, ...implied]),
    );
    return { aligned, edits: aligned.flatMap((at) => editsAt(at, outlines, role)) };
  } catch (error) {
    if (!(error instanceof TooManyPlaces)) throw error;
    return { aligned: [], edits: [], doubt: { verdict: 'undecided', reason: error.message } };
  }
}

function editsAt(at: Aligned, outlines: Pair<Outline>, role: Role): Edit[] {
  if (at.isUntouched) return [];
  const properties = propertyEdits(at, outlines, role);
  const edited = new Set(properties.map(({ name }) => name));
  const own = constraintEdit(at, { outlines, role, edited });
  return own ? [own, ...properties] : properties;
}
