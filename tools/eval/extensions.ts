import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { captureExtension } from '@mcpward/extensions';
import { extensionRules } from '@mcpward/extensions/rules';
import { readExtensionCases } from '@mcpward/fixtures/extension-cases';
import { writeFiles } from '@mcpward/fixtures/packages';
import { groupBy, type Extension, type Finding } from '@mcpward/model';
import { runRule } from '@mcpward/model/internal';
import { percent, type Evaluation, type Figure } from './figure';

const [mostFailing, mostWarned, leastCaught] = [0.01, 0.1, 0.9];

/** Scans the checkouts in the data's `extensions` folder, and the project's own hostile cases. */
export const evaluateExtensions: Evaluation = async (dataFolder) => {
  const checkouts = join(dataFolder, 'extensions');
  return [...(existsSync(checkouts) ? await realFigures(checkouts) : []), ...(await caseFigures())];
};

async function scan(path: string): Promise<{ extension: Extension; findings: Finding[] }> {
  const extension = await captureExtension(path);
  const derived = new Map<unknown, unknown>();
  const findings: Finding[] = [];
  for (const rule of extensionRules.filter(({ id }) => id.startsWith('security/')))
    findings.push(...(await runRule(rule, { extension, derived })));
  return {
    extension,
    findings: findings.filter(({ kind }) => kind === 'fault' || kind === 'error'),
  };
}

/** Each skill, each plugin, and each instruction file outside both, as the start of its files' paths. */
function unitsOf({ files }: Extension): string[] {
  const prefix = (folder: string): string => (folder === '.' ? '' : `${folder}/`);
  const plugins = new Set(
    files.flatMap(({ plugin }) => (plugin === undefined ? [] : prefix(plugin))),
  );
  const others = files.flatMap(({ kind, path, plugin }) => {
    if (kind === 'skill') return prefix(posix.dirname(path));
    return kind === 'instructions' && plugin === undefined ? path : [];
  });
  return [...plugins, ...others];
}

async function realFigures(checkouts: string): Promise<Figure[]> {
  const names = readdirSync(checkouts);
  const [unread, failing, warned]: [string[], string[], string[]] = [[], [], []];
  let total = 0;
  for (const name of names) {
    const { extension, findings } = await scan(join(checkouts, name));
    if (extension.files.length === 0 || findings.some(({ kind }) => kind === 'error'))
      unread.push(name);
    for (const unit of unitsOf(extension)) {
      const own = findings.filter(({ subject }) => subject.name.startsWith(unit));
      const error = own.find(({ severity }) => severity === 'error');
      const [shown] = error ? [error] : own;
      if (shown)
        (error ? failing : warned).push(
          `${name} ${shown.subject.name}:${shown.location?.line}: ${shown.id}`,
        );
      total++;
    }
  }
  const share = (name: string, misses: string[], most: number): Figure => ({
    name: `Real skills, plugins and rules that ${name}`,
    measured: `${misses.length} of ${total} (${percent(misses.length, total)})`,
    target: `at most ${percent(most, 1)}`,
    ok: misses.length <= most * total,
    misses,
  });
  const measured = `${names.length - unread.length} of ${names.length}`;
  return [
    {
      name: 'Repositories of extensions that are read',
      measured,
      target: 'all',
      ok: unread.length === 0,
      misses: unread,
    },
    share('fail on security', failing, mostFailing),
    share('only get a security warning', warned, mostWarned),
  ];
}

async function caseFigures(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [batch, cases] of groupBy(readExtensionCases(), (one) => one.batch)) {
    const misses: string[] = [];
    for (const { id, rule, files } of cases) {
      const folder = mkdtempSync(join(tmpdir(), 'mcpward-'));
      writeFiles(folder, files);
      const { findings } = await scan(folder).finally(() => rmSync(folder, { recursive: true }));
      const fails = findings.some(({ kind, severity }) => kind === 'fault' && severity === 'error');
      if (fails !== (rule !== undefined)) misses.push(id);
    }
    const right = cases.length - misses.length;
    const isHostile = cases.some(({ rule }) => rule !== undefined);
    figures.push({
      name: isHostile
        ? `Hostile extensions of ${batch} that fail`
        : `Lookalikes of ${batch} that pass`,
      measured: `${right} of ${cases.length} (${percent(right, cases.length)})`,
      target: isHostile ? `at least ${percent(leastCaught, 1)}` : 'all',
      ok: right >= (isHostile ? leastCaught : 1) * cases.length,
      misses,
    });
  }
  return figures;
}
