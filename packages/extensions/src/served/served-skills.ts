import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import {
  asObject,
  bytesOf,
  compareText,
  entriesOf,
  isRead,
  stableJson,
  type Contract,
  type Extension,
  type ExtensionFile,
  type JsonObject,
  type Subject,
} from '@mcpward/model';
import { stringify } from 'yaml';
import { mentionedInCommand, mentionedInScript, type Mention } from '../capture/mentions';
import { contentOf } from '../capture/read-file';
import { isProse, withFrontMatter } from '../read/parse-file';
import { runsOf } from '../read/runs';

/** The skills of a contract, laid out as the files of an extension. */
export class ServedSkills {
  readonly extension: Extension;
  /** The skills whose listed front matter no file bears out. It is then read as a file of its own. */
  readonly unconfirmed = new Set<string>();
  private readonly files = new Map<string, ExtensionFile>();
  private readonly byUri = new Map<string, ExtensionFile>();
  private readonly subjects = new Map<string, Subject>();

  constructor(contract: Contract) {
    const skills = entriesOf(contract, 'skill');
    const uris = new Set(skills.map(({ subject }) => subject.name));
    const { byUri } = this;
    for (const { subject, definition } of entriesOf(contract, 'file')) {
      if (!isRead(definition)) continue;
      byUri.set(subject.name, this.add(subject, definition, uris.has(subject.name)));
    }
    for (const { subject, definition } of skills) {
      const listed = asObject(definition.frontmatter);
      const file = byUri.get(subject.name);
      if (file && stableJson(file.data ?? {}) === stableJson(listed)) continue;
      this.unconfirmed.add(subject.name);
      const yaml = stringify(JSON.parse(stableJson(listed)), { lineWidth: 0 });
      this.add(subject, { text: `---\n${yaml}---\n` }, true);
    }
    const files = [...this.files.values()].sort((a, b) => compareText(a.path, b.path));
    for (const file of files) this.noteCallsOf(file);
    this.extension = { files, leftOut: [] };
  }

  /** What the contract calls the file at this path. */
  subjectAt(path: string): Subject | undefined {
    return this.subjects.get(path);
  }

  /** Whether the file with this URI could be read. */
  has(uri: string): boolean {
    return this.byUri.has(uri);
  }

  private add(subject: Subject, content: JsonObject, isSkill: boolean): ExtensionFile {
    let path = pathOf(subject.name);
    for (let copy = 2; this.files.has(path); copy++) path = `(${copy})/${pathOf(subject.name)}`;
    const bytes = bytesOf(content);
    const kind = isSkill || path.endsWith('/SKILL.md') ? 'skill' : undefined;
    const read: ExtensionFile = bytes
      ? { path, ...contentOf(subject.name, bytes, kind) }
      : { path, kind: 'binary', digest: String(content.digest) };
    const file = isProse(read.kind) ? withFrontMatter(read) : read;
    this.files.set(path, file);
    this.subjects.set(path, subject);
    return file;
  }

  /** Marks the scripts that a skill's hooks and inline commands run, and those that they run in turn. */
  private noteCallsOf(caller: ExtensionFile): void {
    const follow = (mentions: readonly Mention[], from: ExtensionFile): void => {
      for (const { path } of mentions) {
        for (const near of new Set([from, caller])) {
          const called = this.files.get(posix.join(posix.dirname(near.path), path));
          if (called?.kind !== 'script' || called.calledBy?.includes(caller.path)) continue;
          called.calledBy = [...(called.calledBy ?? []), caller.path];
          pending.push(called);
        }
      }
    };
    const pending: ExtensionFile[] = [];
    for (const { commands } of runsOf(caller)) follow(commands.flatMap(mentionedInCommand), caller);
    for (const script of pending) follow(mentionedInScript(script.text ?? ''), script);
  }
}

/** For a rule's `derive`. */
export function skillsOf({ contract }: { contract: Contract }): ServedSkills {
  return new ServedSkills(contract);
}

/** `skill://pdf/scripts/fill.py` as `pdf/scripts/fill.py`. No URI gives a path that leads upwards. */
function pathOf(uri: string): string {
  const names = unescape(uri.replace(/^skill:/, '')).split(/:?\/+/);
  return names.filter((name) => !/^\.{0,2}$/.test(name)).join('/') || '_';
}
