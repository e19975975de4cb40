import { canonicalProse } from '@mcpward/canonicalize/internal';
import { stableJson, type ExtensionFile } from '@mcpward/model';
import { readPrefixRules } from '../permissions/prefix-rules';
import { splitFrontMatter } from '../read/front-matter';
import { isProse, isStructured } from '../read/parse-file';
import type { Path } from '../read/place';
import { runsOf, type Run } from '../read/runs';
import { edit, type Edit } from './edit';
import { memberEdits, without } from './members';
import { permissionEdits } from './permissions';
import { runEdits } from './runs';

/** How two versions of a text or of settings differ in what they run, grant and say. */
export function contentEdits(before: ExtensionFile, after: ExtensionFile): Edit[] {
  const [old, now] = [dataOf(before), dataOf(after)];
  if (after.kind === 'policy' && (old === undefined || now === undefined)) {
    const values = { before: before.text, after: after.text, undecided: true } as const;
    return [
      edit(
        'permission_widened',
        'its rules changed, and are more than plain calls of prefix_rule',
        values,
      ),
    ];
  }
  const [ran, runs] = [runsOf(before), runsOf(after)];
  const { edits: permissions, claimed } = permissionEdits(after.kind, old, now);
  const members = memberEdits(
    after,
    without(old, [...claimed, ...claimedBy(ran)]),
    without(now, [...claimed, ...claimedBy(runs)]),
  );
  const text = isProse(after.kind) && !isStructured(after) ? textEdits(before, after) : [];
  return [...runEdits(ran, runs), ...permissions, ...members, ...text];
}

function dataOf(file: ExtensionFile): unknown {
  return file.kind === 'policy' ? readPrefixRules(file.text ?? '') : file.data;
}

/** A command inside a text leaves the text to be compared. A hook takes the matcher of its group with it. */
function claimedBy(runs: readonly Run[]): Path[] {
  return runs.flatMap(({ kind, path, matcher }) => {
    if (kind === 'inline' || !path) return [];
    return matcher === undefined
      ? [path]
      : [path, [...path.slice(0, path.lastIndexOf('hooks')), 'matcher']];
  });
}

function textEdits(before: ExtensionFile, after: ExtensionFile): Edit[] {
  const [old, now] = [partsOf(before), partsOf(after)];
  const edits: Edit[] = [];
  // A model that opens the file also reads comments, repeated keys and what does not parse.
  const known = new Set(
    wordsOf(`${old.head} ${stableJson(after.data ?? {}).replace(/\\[nt]/g, ' ')}`),
  );
  if (
    wordsOf(now.head).some((word) => !known.has(word)) ||
    commentsOf(old.head) !== commentsOf(now.head) ||
    (after.problem && old.head !== now.head)
  ) {
    edits.push(
      edit('description_changed', 'front matter changed', { before: old.head, after: now.head }),
    );
  }
  if (canonicalProse(old.body) !== canonicalProse(now.body)) {
    let same = 0;
    while (old.body[same] === now.body[same]) same++;
    edits.push(
      edit('description_changed', 'text changed', {
        before: old.body,
        after: now.body,
        offset: now.bodyOffset + same,
      }),
    );
  } else if (codeIn(old.body) !== codeIn(now.body)) {
    const values = { before: codeIn(old.body), after: codeIn(now.body) };
    edits.push(edit('description_changed', 'the spacing of its code changed', values));
  }
  return edits;
}

function partsOf({ text = '' }: ExtensionFile): { head: string; body: string; bodyOffset: number } {
  const { head = '', bodyOffset } = splitFrontMatter(text);
  return { head, body: text.slice(bodyOffset), bodyOffset };
}

/** In Python or a shell, spaces and line ends have a meaning, so they are made visible. */
function codeIn(body: string): string {
  return (body.match(/^[ \t]*(```|~~~)[^]*?^[ \t]*\1/gm) ?? [])
    .join('\n')
    .replace(/(?<![ \t])[ \t]+$/gm, '')
    .replace(/\n+/g, '↵\n')
    .replace(/^[ \t]+/gm, (indent) => indent.replaceAll(' ', '·').replaceAll('\t', '→'));
}

function commentsOf(head: string): string {
  return canonicalProse((head.match(/^[ \t]*#.*| # .*/gm) ?? []).join('\n'));
}

/** All but ASCII's punctuation and spaces counts, and so do invisible characters. */
function wordsOf(text: string): string[] {
  return text.match(/[^\t\n -/:-@[-`{-~]+/g) ?? [];
}
