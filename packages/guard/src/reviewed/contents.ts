import { unescape } from 'node:querystring';
import {
  bytesOf,
  claimsOn,
  declaresSkills,
  entriesOf,
  filesOfSkills,
  isRead,
  manifestOf,
  rootOf,
  type Contract,
  type JsonObject,
  type PinnedList,
  type Subject,
} from '@mcpward/model';
import { foldersAround, viewsNamedIn, withMatchingBytes } from '@mcpward/model/internal';

const folderType = 'inode/directory';

/**
 * The skills and app views that the client may have. They come from the pin, or are bytes that a check
 * has matched with its digest, so a server cannot show the check one thing and the client another.
 */
export class Contents {
  /** By URI, as `skills/list` gives them. */
  readonly skills = new Map<string, JsonObject>();
  /** By URI, as `resources/read` gives them. */
  readonly files = new Map<string, JsonObject>();
  readonly views = new Map<string, readonly JsonObject[]>();
  /** By URI, with their children by URI. */
  readonly folders = new Map<string, Map<string, JsonObject>>();
  /** Every URI that is a skill's or a view's on either side, in plain form. A folder's ends in a slash. */
  private readonly reserved: ReadonlySet<string>;
  private readonly hasSkills: boolean;

  constructor(pin: Contract, live: Contract, passes: (subject: Subject) => boolean) {
    const pinned = withMatchingBytes(pin, live);
    const files = new Map(
      entriesOf(pinned, 'file')
        .filter(({ definition }) => isRead(definition))
        .map(({ subject, definition }) => [subject.name, definition]),
    );
    const isAtHand = (name: string): boolean =>
      passes({ kind: 'file', name }) && bytesOf(files.get(name)) !== undefined;
    const filesOf = filesOfSkills(files.keys());
    for (const { subject, definition } of entriesOf(pinned, 'skill')) {
      const listed = manifestOf(definition).filter(({ uri }) => files.has(uri));
      const uris = [subject.name, ...listed.map(({ uri }) => uri)];
      const all = [...uris, ...filesOf(subject.name)];
      if (!passes(subject) || !all.every(isAtHand)) continue;
      // A masked secret or volatile text gives other bytes than the server's, and a host verifies them.
      const resources = listed.map((item) => ({ ...item, ...claimsOn(files.get(item.uri)) }));
      this.skills.set(subject.name, listed.length > 0 ? { ...definition, resources } : definition);
      for (const uri of all) this.addFile(uri, files.get(uri) ?? {});
    }
    for (const { uri, contents } of pinned.views ?? []) {
      const isWhole = contents.length > 0 && contents.every((item) => bytesOf(item));
      if (isWhole && passes({ kind: 'view', name: uri })) this.views.set(uri, contents);
    }

    const namesOf = (kind: PinnedList['kind']): string[] =>
      [pinned, live].flatMap((side) => entriesOf(side, kind)).map(({ subject }) => subject.name);
    const roots = namesOf('skill').map(rootOf);
    const views = [pinned, live].flatMap(viewsNamedIn);
    this.reserved = new Set([
      ...[...views, ...namesOf('file')].map(plain),
      ...roots.map((root) => `${plain(root)}/`),
    ]);
    this.hasSkills = [pinned, live].some(declaresSkills);
  }

  has(uri: string): boolean {
    return this.files.has(uri) || this.views.has(uri) || this.folders.has(uri);
  }

  /** Whether a server could take it for a pinned or listed view, or for part of such a skill. */
  isReserved(uri: string): boolean {
    if (this.reserved.size === 0) return false;
    const own = plain(uri);
    return [own, ...foldersAround(`${own}/`)].some((one) => this.reserved.has(one));
  }

  /** Whether it is spelt as those are. A server may serve skills and views that it lists nowhere. */
  mayBeReserved(uri: string): boolean {
    const own = plain(uri);
    return (
      (this.hasSkills && /^skill:|\/skill\.md$/.test(own)) ||
      (this.reserved.size > 0 && own.startsWith('ui:'))
    );
  }

  private addFile(uri: string, file: JsonObject): void {
    this.files.set(uri, file);
    let child: JsonObject = { uri, mimeType: file.mimeType };
    for (const folder of foldersAround(uri).reverse()) {
      const own = String(child.uri);
      const parent = folder.slice(0, -1);
      const children = this.folders.get(parent) ?? new Map<string, JsonObject>();
      this.folders.set(parent, children.set(own, { ...child, name: own.slice(folder.length) }));
      child = { uri: parent, mimeType: folderType };
    }
  }
}

/** One form for the spellings that a server may read alike: case, escapes, blanks, dots, slashes, a query. */
function plain(uri: string): string {
  const path = unescape(uri.replace(/[?#].*/s, '')).replace(/[\s\p{Cc}]/gu, '');
  const names: string[] = [];
  for (const name of path.toLowerCase().split(/[\\/]/)) {
    if (name === '..' && names.length > 1) names.pop();
    else if (!/^\.{0,2}$/.test(name)) names.push(name);
  }
  return names.join('/');
}
