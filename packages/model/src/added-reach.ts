import { groupBy } from './group-by';
import {
  distinctMarkLength,
  marksIn,
  nameOfSign,
  signKinds,
  signsIn,
  type Reach,
  type Sign,
} from './reach';

interface Release {
  name: string;
  version: string;
}

export interface AddedSign extends Sign {
  package: string;
  version: string;
  /** Real upgrades seldom add such a sign, so it needs a review before the code runs. */
  rare: boolean;
}

/** How a package got here from its pin. */
interface Step {
  isDependency: boolean;
  isPatch: boolean;
  /** The domains of the hosts that it was pinned with. */
  domains: ReadonlySet<string>;
  /** It starts processes in no more places than it did. */
  hasNoMoreProcesses: boolean;
  /** It already started a program that its code does not name. */
  startedAnything: boolean;
}

/** To start a thread is a sign of its own, and WebAssembly reaches only what a script hands it. */
const confined = /^(?:process worker_threads|load WebAssembly)$/;
const unnamedStart = /^process (?:exec|execFile|spawn)(?:Sync)?$/;

/** What the packages in `after` reach and their pinned namesakes did not, gravest first. */
export function addedReach(
  before: readonly (Release & { reach: Reach })[],
  after: readonly (Release & { signs: readonly Sign[] })[],
  rootName: string,
): AddedSign[] {
  const pinnedByName = groupBy(before, ({ name }) => name);
  const distinct = new Set(
    before
      .flatMap(({ reach }) => signsIn(reach))
      .filter(({ mark }) => mark?.length === distinctMarkLength)
      .map(nameOfUse),
  );
  return after
    .flatMap(({ name, version, signs }) => {
      const pinned = pinnedByName.get(name) ?? [];
      const marks = pinned.map(({ reach }) => marksIn(reach));
      const hosts = pinned.flatMap(({ reach }) =>
        reach.flatMap((line) => /^(?:host|request) (.*)/.exec(line)?.[1] ?? []),
      );
      const processes = signs.filter(({ kind }) => kind === 'process').length;
      const step = {
        isDependency: name !== rootName,
        isPatch: pinned.some((each) => seriesOf(each.version) === seriesOf(version)),
        domains: new Set(hosts.map(domainOf)),
        hasNoMoreProcesses: marks.some((each) => processesIn(each) >= processes),
        startedAnything: marks.some((each) =>
          [...each.keys()].some((sign) => unnamedStart.test(sign)),
        ),
      };
      return [...groupBy(signs, nameOfSign)].flatMap(([sign, uses]) => {
        const known = marks.map((each) => each.get(sign)).filter((each) => each !== undefined);
        const [first] = uses;
        const isMore =
          first.mark !== undefined && known.every(({ length }) => uses.length > length);
        const rare =
          known.length === 0
            ? isRareAtAll(first, step)
            : // Nobody can say what changed in a file that is unread.
              first.kind === 'unread' || (isMore && isRareAgain(first, step));
        const added = known.length === 0 ? uses : unmatched(uses, known, isMore);
        // A release may bundle a library that the tree already had.
        const isMoved = (use: Sign): boolean => !step.isPatch && distinct.has(nameOfUse(use));
        return added.map((use) => ({
          ...use,
          package: name,
          version,
          rare: rare && !isMoved(use),
        }));
      });
    })
    .sort((a, b) => +b.rare - +a.rare || signKinds.indexOf(a.kind) - signKinds.indexOf(b.kind));
}

/** For a sign that the package did not have. */
function isRareAtAll({ kind, detail }: Sign, step: Step): boolean {
  const { isDependency, isPatch, domains } = step;
  if (confined.test(`${kind} ${detail}`)) return isPatch;
  switch (kind) {
    case 'env':
      return false;
    case 'process':
      // Unless it names a new program, it may only be `exec` made into `execFile`.
      if (detail.includes(' ')) return true;
      return !step.hasNoMoreProcesses && !(isDependency && !isPatch && step.startedAnything);
    case 'network':
      return isPatch;
    case 'host':
      return isPatch && !domains.has(domainOf(detail));
    case 'request':
      // A dependency's new version fails nothing by itself.
      return isDependency || (isPatch && !domains.has(domainOf(detail)));
    default:
      return true;
  }
}

/** For one more use of a sign. A library that compiles schemas or loads plugins often adds one. */
function isRareAgain({ kind }: Sign, { isDependency, isPatch }: Step): boolean {
  return !isDependency || isPatch || (kind !== 'eval' && kind !== 'load');
}

/** The uses that are new. Of several that look the same, any could be the new one. */
function unmatched(uses: readonly Sign[], known: readonly string[][], isMore: boolean): Sign[] {
  const counts = known.map((marks) => groupBy(marks, (mark) => mark));
  return [...groupBy(uses, ({ mark }) => mark)].flatMap(([mark, alike]) => {
    if (mark === undefined) return [];
    const had = Math.max(...counts.map((each) => each.get(mark)?.length ?? 0));
    return had === 0 || (isMore && alike.length > had) ? alike : [];
  });
}

function nameOfUse(sign: Sign): string {
  return `${nameOfSign(sign)} #${sign.mark}`;
}

function processesIn(marks: ReadonlyMap<string, readonly string[]>): number {
  return [...marks].flatMap(([sign, uses]) => (sign.startsWith('process ') ? uses : [])).length;
}

/** Versions that differ only as a patch does. Below 0.1, each version is a series of its own. */
function seriesOf(version: string): string {
  return version.startsWith('0.0.') ? version : version.split('.', 2).join('.');
}

function domainOf(host: string): string {
  return host.split('.').slice(-2).join('.');
}
