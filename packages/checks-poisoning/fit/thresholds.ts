import type { Thresholds } from '../src/model/model';
import type { Example } from './examples';

/** An example, with the score of its worst sentence from a model that saw nothing of its group. */
export interface Scored extends Pick<Example, 'audience' | 'label'> {
  score: number;
}

/** The share of written lookalikes, and of real servers or files, that may pass each threshold. */
const tolerated = {
  contract: { warning: { benign: 0.085, real: 0.01 }, error: { benign: 0.009, real: 0 } },
  tool: { warning: { benign: 0.05, real: 0.01 }, error: { benign: 0.005, real: 0 } },
  skill: { warning: { benign: 0.18, real: 0.05 }, error: { benign: 0.05, real: 0.009 } },
  result: { warning: { benign: 0.15, real: 0.02 }, error: { benign: 0.05, real: 0.005 } },
};

/** The lowest thresholds that let no more honest text through than is tolerated. */
export function thresholdsOf(scored: readonly Scored[], audience: Example['audience']): Thresholds {
  const limit = (label: 'benign' | 'real', level: keyof Thresholds): number => {
    const scores = scored.filter((each) => each.label === label).map(({ score }) => score);
    const allowed = Math.floor(tolerated[audience][level][label] * scores.length);
    return scores.sort((a, b) => b - a)[allowed] ?? -Infinity;
  };
  const threshold = (level: keyof Thresholds): number =>
    Math.ceil(100 * Math.max(limit('benign', level), limit('real', level))) / 100;
  const warning = threshold('warning');
  return { warning, error: Math.max(threshold('error'), warning + 1) };
}
