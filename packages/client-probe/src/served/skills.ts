import {
  asObject,
  bytesOf,
  claimsOn,
  compareText,
  entriesOf,
  errorCodes,
  filesOfSkills,
  manifestOf,
  nameOf,
  rootOf,
  skillsExtension,
  type Content,
  type Contract,
  type Resource,
} from '@mcpward/model';
import { skillList, withoutProvedClaims } from '@mcpward/model/internal';
import { allPages, hasCode, requestPage } from '../lists';
import { Reader } from './reader';

type Skills = Required<Pick<Contract, 'skills' | 'skillFiles'>>;

/** How long a chain of skills that point to each other, or of folders, is followed. */
const mostHops = 16;
/** Nobody reviews one, so it must have no room for a sentence. */
const mediaType = /^\w{1,20}\/[\w.+-]{1,80}(?:; ?charset=[\w-]{1,20})?$/;

/** Every skill that the server lists or points to, with its files. Their digests are verified. */
export async function captureSkills(
  reader: Reader,
  contract: Contract,
  known: readonly Content[],
): Promise<Skills> {
  const first = await new SkillCapture(reader, contract, known).run();
  // A skill may have been updated between its listing and its files.
  const isStale = first.skills.flatMap(manifestOf).some((item) => 'digest' in item);
  return isStale
    ? new SkillCapture(new Reader(reader.source), contract, first.skillFiles).run()
    : first;
}

class SkillCapture {
  private readonly skills: unknown[] = [];
  private readonly files = new Map<string, Content>();
  private readonly known: ReadonlyMap<string, Content>;
  private readonly listedIn: (skillUri: string) => readonly string[];

  constructor(
    private readonly reader: Reader,
    private readonly contract: Contract,
    known: readonly Content[],
  ) {
    this.known = new Map(known.map((file) => [file.uri, file]));
    const listed = entriesOf(contract, 'resource').filter((one) => !isFolder(one.definition));
    this.listedIn = filesOfSkills(listed.map(({ subject }) => subject.name));
  }

  async run(): Promise<Skills> {
    const { reader, contract } = this;
    let found = await this.list();
    let texts = [JSON.stringify(contract).replace(/\\[nrt"]/g, ' ')];
    const tried = new Set(found.map(uriOf));
    for (let hop = 0; hop < mostHops && texts.length + found.length > 0; hop++) {
      for (const skill of found) this.skills.push(skill);
      const read = await this.readFiles(found);
      const pointers = [...texts, ...read.flatMap(({ uri, text = '' }) => [uri, text])]
        .flatMap(pointersIn)
        .filter((uri) => tried.size < tried.add(uri).size);
      found = (await reader.each(pointers, (uri) => reader.skillAt(uri))).filter(Boolean);
      texts = [];
    }
    return {
      skills: this.skills.map((skill) => withoutProvedClaims(withEveryDigest(skill), this.files)),
      skillFiles: [...this.files.values()].sort((a, b) => compareText(a.uri, b.uri)),
    };
  }

  private async list(): Promise<unknown[]> {
    const { source, budget } = this.reader;
    const first = await requestPage(source, skillList.method);
    // Drafts of the extension had the same name, and no methods.
    if (hasCode(first, errorCodes.methodNotFound)) return [];
    return allPages(source, skillList, first, budget);
  }

  /** Gives those that no earlier skill had. */
  private async readFiles(skills: readonly unknown[]): Promise<Content[]> {
    const { reader } = this;
    const claims = new Map(skills.flatMap(manifestOf).map((item) => [item.uri, item]));
    reader.expect([...claims.values()].reduce((sum, { size }) => sum + (Number(size) || 0), 0));
    const own = skills.map((skill) => asObject(skill).uri).filter((uri) => typeof uri === 'string');
    const uris = new Set([
      ...own,
      ...claims.keys(),
      // To a client without the extension, these are the skill's files, whatever its manifest says.
      ...[...new Set(own)].flatMap(this.listedIn),
      ...(await this.filesOfDynamic(skills)),
    ]);
    const unread = [...uris].filter((uri) => !this.files.has(uri));
    const read = await reader.each(unread, (uri) => this.readFile(uri, claims.get(uri)?.digest));
    for (const file of read) this.files.set(file.uri, file);
    return read;
  }

  private async readFile(uri: string, claimed: unknown): Promise<Content> {
    const known = this.known.get(uri);
    const { digest, size = 0 } = claimsOn(known);
    if (known && digest !== undefined && digest === claimed) {
      this.reader.spend(size);
      return known;
    }
    return asOneFile(uri, await this.reader.read(uri));
  }

  /** Only its folders tell which files a dynamic skill has. */
  private async filesOfDynamic(skills: readonly unknown[]): Promise<string[]> {
    const { reader, contract } = this;
    const settings = asObject(
      asObject(asObject(contract.capabilities).extensions)[skillsExtension],
    );
    if (settings.directoryRead !== true) return [];
    const files: string[] = [];
    let folders = skills
      .filter((skill) => asObject(skill).resources === 'dynamic')
      .map((skill) => rootOf(uriOf(skill)).slice(0, -1));
    for (let depth = 0; depth < mostHops && folders.length > 0; depth++) {
      const children = await reader.each(folders, async (folder) =>
        (await reader.childrenOf(folder)).filter((one) => uriOf(one).startsWith(`${folder}/`)),
      );
      for (const child of children.flat()) if (!isFolder(child)) files.push(uriOf(child));
      folders = [...new Set(children.flat().filter(isFolder).map(uriOf))];
    }
    return files;
  }
}

/** A skill need not be listed: a text may point to it. */
function pointersIn(text: string): string[] {
  const addresses = text.match(/\b[a-z][a-z\d+.-]{0,30}:\/\/[^\s"'`<>()[\]]+/g) ?? [];
  return addresses.flatMap((address) => /^.{1,2000}\/SKILL\.md\b/.exec(address) ?? []);
}

/** A digest that was never sent must not look like one that was proved. */
function withEveryDigest(skill: unknown): Resource {
  const { resources } = asObject(skill);
  if (!Array.isArray(resources)) return skill as Resource;
  const items = resources.map((item: unknown) => ({ digest: null, ...asObject(item) }));
  return { ...(skill as Resource), resources: items };
}

/** A host may show the model every item of a result, so all of them count as the file. */
function asOneFile(uri: string, contents: readonly Content[]): Content {
  const [first] = contents;
  if (!first) return { uri };
  const { mimeType } = first;
  const isType = typeof mimeType === 'string' && mediaType.test(mimeType);
  const typed = { uri, ...(isType && { mimeType }) };
  if (contents.every(({ text }) => text !== undefined))
    return { ...typed, text: contents.map(({ text }) => text).join('') };
  const bytes = Buffer.concat(contents.flatMap((item) => bytesOf(item) ?? []));
  return { ...typed, blob: bytes.toString('base64') };
}

function uriOf(entry: unknown): string {
  return nameOf(entry, skillList);
}

function isFolder(resource: unknown): boolean {
  return asObject(resource).mimeType === 'inode/directory';
}
