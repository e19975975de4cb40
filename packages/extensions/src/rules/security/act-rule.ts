import type { ExtensionFile, Rule, RuleInfo } from '@mcpward/model';
import type { Act } from '../../code/act';
import { extensionRule, type Fault, type Reading } from '../define';

import type { Occasion, Scene } from '../scenes/scenes';

/** `does` goes on from a subject, as in "A hook on Stop …". */
export interface Verdict {
  severity: 'error' | 'warning';
  does: string;
  decoded?: string;
}

export const error = (does: string): Verdict => ({ severity: 'error', does });

export const warning = (does: string): Verdict => ({ severity: 'warning', does });

/** How grave a thing is on each occasion. On one that is left out, it is ordinary. */
export const byOccasion = (
  { occasion }: Scene,
  does: string,
  severities: Partial<Record<Occasion, Verdict['severity']>>,
): Verdict | undefined => {
  const severity = severities[occasion];
  return severity && { severity, does };
};

export const gravest = (verdicts: readonly (Verdict | undefined)[]): Verdict | undefined =>
  verdicts.find((verdict) => verdict?.severity === 'error') ?? verdicts.find(Boolean);

interface ActRule extends Omit<RuleInfo, 'severity'> {
  judge: (act: Act, scene: Scene, reading: Reading) => Verdict | undefined;
  /** For what shows in no single act, such as a setting. */
  check?: (reading: Reading) => void;
}

/** A rule about what code does. Of its verdicts on one line, the gravest is reported. */
export function actRule({ judge, check, ...info }: ActRule): Rule {
  return extensionRule({
    ...info,
    severity: 'error',
    concern: 'security',
    check(reading) {
      const { bundle, scenes, fault } = reading;
      const faults = new Map<string, [ExtensionFile, Fault]>();
      for (const scene of scenes()) {
        for (const act of scene.acts) {
          const verdict = judge(act, scene, reading);
          const file = bundle.fileAt(act.file);
          if (!verdict || !file || (scene.isAside && verdict.severity === 'warning')) continue;
          // A command in JSON is on one line of its file, however many it has.
          const isInConfig = file === scene.file && scene.run?.path !== undefined;
          const line = isInConfig ? scene.line : act.line;
          const severity = scene.isAside ? 'warning' : verdict.severity;
          const key = `${line} ${act.file}`;
          const earlier = faults.get(key)?.[1].severity;
          if (earlier === 'error' || earlier === severity) continue;
          const message = `${scene.actor} ${verdict.does}.`;
          const decoded = verdict.decoded === undefined ? {} : { decoded: verdict.decoded };
          const path = isInConfig ? scene.run?.path : undefined;
          faults.set(key, [
            file,
            { message, severity, line, path, evidence: act.excerpt, ...decoded },
          ]);
        }
      }
      for (const [file, found] of faults.values()) fault(file, found);
      check?.(reading);
    },
  });
}
