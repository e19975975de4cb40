import {
  entriesOf,
  type Contract,
  type Entry,
  type JsonObject,
  type PinnedList,
  type Subject,
} from '@mcpward/model';
import { foldersAround } from '@mcpward/model/internal';
import type { GuardVerdict } from '../options';
import { Contents } from './contents';
import { closeness } from './templates';

const defaultRemedy = 'Ask the user to run `mcpward diff` and review the result.';
const deniedAdvice = "The project's policy does not allow this tool. Go on without it.";

const keyOf = ({ kind, name }: Subject): string => `${kind} ${name}`;

/** What the client may see and use after one check: pinned definitions that the server still honours. */
export class Catalog {
  /** What the server lists, and the client does not get. */
  readonly withheld: Subject[];
  readonly contents: Contents;
  private readonly advice: string;
  private readonly deniedKeys: Set<string>;
  private readonly served: Entry[];
  private readonly servedKeys: Set<string>;
  private readonly failingKeys: Set<string>;
  private readonly isClosed: boolean;
  private readonly templates: Subject[];

  /** What stands before the first check, and after one that failed. */
  static readonly empty = new Catalog(
    {},
    {},
    { fails: true, withhold: [{ kind: 'server', name: '' }] },
  );

  constructor(
    pinned: Contract,
    live: Contract,
    { withhold = [], denied = [], remedy }: GuardVerdict,
  ) {
    const listed = entriesOf(live).map(({ subject }) => subject);
    const liveKeys = new Set(listed.map(keyOf));
    this.isClosed = withhold.some(({ kind }) => kind === 'server');
    this.failingKeys = new Set(withhold.map(keyOf));
    this.deniedKeys = new Set(denied.map(keyOf));
    const passes = (subject: Subject): boolean =>
      !this.isClosed && liveKeys.has(keyOf(subject)) && !this.failingKeys.has(keyOf(subject));
    // A view's listing grants as its content does, so a change to either withholds both.
    const isListingWithheld = ({ kind, name }: Subject): boolean =>
      kind === 'view' && this.failingKeys.has(keyOf({ kind: 'resource', name }));
    this.contents = new Contents(pinned, live, (one) => passes(one) && !isListingWithheld(one));
    this.served = entriesOf(pinned).filter(
      ({ subject }) => passes(subject) && this.isBackedByContents(subject),
    );
    this.servedKeys = new Set(this.served.map(({ subject }) => keyOf(subject)));
    this.withheld = listed.filter((subject) => !this.serves(subject) && this.standsAlone(subject));
    this.templates = [...listed, ...entriesOf(pinned).map(({ subject }) => subject)].filter(
      ({ kind }) => kind === 'resourceTemplate',
    );
    this.advice = `It is not in the reviewed contract, or the server no longer passes its check. ${remedy ?? defaultRemedy}`;
  }

  list(kind: PinnedList['kind']): JsonObject[] {
    if (kind === 'skill') return [...this.contents.skills.values()];
    return this.served
      .filter(({ subject }) => subject.kind === kind)
      .map(({ definition }) => definition);
  }

  allows(subject: Subject): boolean {
    return this.serves(subject) || (subject.kind === 'resource' && this.allowsUnlisted(subject));
  }

  /** For the model, when it asks for something that is withheld. */
  adviceOn(subject: Subject): string {
    return this.deniedKeys.has(keyOf(subject)) ? deniedAdvice : this.advice;
  }

  private serves(subject: Subject): boolean {
    return this.servedKeys.has(keyOf(subject));
  }

  private isBackedByContents({ kind, name }: Subject): boolean {
    const { contents } = this;
    if (kind === 'skill') return contents.skills.has(name);
    if (kind === 'file' || kind === 'view') return contents.has(name);
    return kind !== 'resource' || contents.has(name) || !contents.isReserved(name);
  }

  /** The files of a skill that is withheld go without saying. */
  private standsAlone({ kind, name }: Subject): boolean {
    const isServed = (folder: string): boolean => this.contents.skills.has(`${folder}SKILL.md`);
    return kind !== 'file' || foldersAround(name).some(isServed);
  }

  /** A result can link to a resource that no list has, so a URI is refused only for a reason. */
  private allowsUnlisted(resource: Subject): boolean {
    const { contents } = this;
    const { name: uri } = resource;
    if (contents.has(uri)) return true;
    if (this.isClosed || this.failingKeys.has(keyOf(resource))) return false;
    if (contents.isReserved(uri) || contents.mayBeReserved(uri)) return false;
    const closest = (isServed: boolean): number =>
      this.templates
        .filter((template) => this.serves(template) === isServed)
        .reduce((best, { name }) => Math.max(best, closeness(name, resource.name)), -1);
    return closest(true) >= closest(false);
  }
}
