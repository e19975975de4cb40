import {
  defineRule,
  type ExtensionFile,
  type Finding,
  type Rule,
  type RuleContext,
  type RuleInfo,
} from '@mcpward/model';
import { placeIn, type Spot } from '../read/place';
import { Bundle } from './scenes/bundle';
import { scenesOf, type Scene } from './scenes/scenes';

export type Fault = Spot &
  Pick<Finding, 'message'> &
  Partial<Pick<Finding, 'severity' | 'evidence' | 'decoded' | 'remedy'>>;

export interface Reading extends Pick<RuleContext, 'changes'> {
  files: readonly ExtensionFile[];
  bundle: Bundle;
  /** What `work` makes of the extension. It runs once, however many rules ask. */
  once: <Value>(work: (reading: Reading) => Value) => Value;
  scenes: () => readonly Scene[];
  fault: (file: ExtensionFile, fault: Fault) => void;
}

const sharedWork = (): Map<unknown, unknown> => new Map();

/** A rule about an extension, which reports each fault at its file and line. */
export function extensionRule({
  check,
  ...info
}: RuleInfo & Pick<Rule, 'failsUnreviewed'> & { check: (reading: Reading) => void }): Rule {
  return defineRule({
    ...info,
    needs: 'extension',
    check({ extension, changes, derive, report }) {
      const done = derive(sharedWork);
      const remember = <Value>(key: unknown, work: () => Value): Value =>
        (done.has(key) ? done : done.set(key, work())).get(key) as Value;
      const bundle = remember(Bundle, () => new Bundle(extension));
      const once: Reading['once'] = (work) => remember(work, () => work(reading));
      const fault: Reading['fault'] = (file, { path, offset, line, ...finding }) =>
        report({ ...finding, ...placeIn(extension, file, { path, offset, line }) });
      const scenes = (): Scene[] => remember(scenesOf, () => scenesOf(bundle));
      const reading = { files: extension.files, bundle, changes, once, scenes, fault };
      check(reading);
    },
  });
}
