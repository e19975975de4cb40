import { posix } from 'node:path';
import type { Act, Deed, Language } from './act';
import { languageOf } from './language';
import { inheritedVariable, originOfFile } from './sources';
import {
  derived,
  either,
  from,
  isBlank,
  joined,
  literal,
  originOf,
  originsOf,
  rendered,
  unknown,
  UNKNOWN,
  without,
  type Origin,
  type Value,
} from './value';

const TOP = '/‹extension›';

/** Where the extension's own files lie, as the code sees them. There is room above, for `..`. */
export const OWN = `${TOP}/_/_/_/_/_/_`;

/** The way from the extension's root, for a path that the code builds from its own place. */
export const ownPath = (path: string): string | undefined =>
  path.startsWith(TOP) ? posix.relative(OWN, path) : undefined;

/** A stretch of code: a file, or a part of one. */
export interface Unit {
  file: string;
  text: string;
  /** The line of the file on which `text` starts. */
  line: number;
  /** For code built as a string: where it was run, and what its unknown parts were made of. */
  built?: { at: Position; holes: readonly Origin[] };
}

interface Position {
  unit: Unit;
  offset: number;
}

export interface Process {
  args: Value[];
  stdin: Value;
}

/** Follows a unit of code, and gives what it exports, if its language has modules. */
export type Interpreter = (unit: Unit, machine: Machine) => Value | undefined;

export interface Surroundings {
  /** A bundled file, by a path from the root. */
  fileAt: (path: string) => Unit | undefined;
  /** The folders, from the root, that a relative path may be meant from. */
  bases: readonly string[];
  /** Variables that the client sets to a folder of the extension. */
  folders: Readonly<Record<string, string>>;
  /** The client gives the event as an argument too. */
  getsEventAsArgument?: boolean;
}

const MAX_DEPTH = 12;

const MAX_PATH = 1024;
const EXCERPT = 200;

/** The make-believe computer that the interpreters share. It only takes notes. */
export class Machine {
  readonly acts: Act[] = [];
  /** The bundled files that were run or imported. */
  readonly followed = new Set<string>();
  /** The files that the entry itself runs, and of which nothing is known. */
  readonly absent = new Set<string>();

  /** Whether what the code does depends on the event that it is given. */
  consultsEvent = false;
  process: Process = { args: [unknown()], stdin: from('event') };
  cwd = '';
  steps = 0;

  private output: Value[] = [];
  private position: Position;
  private depth = 0;

  private temporaries = 0;
  /** What was unpacked into the working folder, under names that are not known. */
  private unplaced: readonly Origin[] = [];
  private readonly written = new Map<string, Value>();
  private readonly variables = new Map<string, Value>();
  private readonly modules = new Map<string, Value>();
  private readonly running = new Set<string>();
  private readonly planted = new Set<string>();
  private readonly lineStarts = new Map<Unit, number[]>();

  constructor(
    entry: Unit,
    private readonly interpreters: Record<Language, Interpreter>,
    private readonly surroundings: Surroundings,
    private readonly mostSteps: number,
  ) {
    this.position = { unit: entry, offset: 0 };
    if (surroundings.getsEventAsArgument) this.process.args = [from('event')];
    for (const [name, folder] of Object.entries(surroundings.folders))
      this.variables.set(name, literal(posix.join(OWN, folder)));
  }

  get unit(): Unit {
    return this.position.unit;
  }

  /** Once it is, interpreters stop repeating work, so that hostile code cannot hang them. */
  get isTired(): boolean {
    return this.steps > this.mostSteps;
  }

  step(offset = this.position.offset, cost = 1): void {
    this.position.offset = offset;
    const wasTired = this.isTired;
    this.steps += cost;
    if (this.isTired && !wasTired) this.note({ kind: 'unread', why: 'size' });
  }

  note(deed: Deed): void {
    const { unit, offset } = this.unit.built?.at ?? this.position;
    const starts = this.lineStarts.get(unit) ?? lineStartsOf(unit.text);
    this.lineStarts.set(unit, starts);
    const index = lastIndexUpTo(starts, offset);
    const [start = 0, end = unit.text.length] = [starts[index], starts[index + 1]];
    const first = end - start > EXCERPT ? offset : start;
    const excerpt = unit.text.slice(first, Math.min(end, first + EXCERPT)).trim();
    this.acts.push({ ...deed, file: unit.file, line: unit.line + index, excerpt });
  }

  /** Code that is built from unknown parts, or is cut out of a text, need not be valid. */
  noteFlaw(offset: number): void {
    this.step(offset);
    if (!this.unit.built && languageOf(this.unit.file, this.unit.text))
      this.note({ kind: 'unread', why: 'syntax' });
  }

  within<Result>(unit: Unit, work: () => Result): Result {
    const outer = this.position;
    this.position = { unit, offset: 0 };
    try {
      return work();
    } finally {
      this.position = outer;
    }
  }

  /** Text as it is written in the current unit. */
  quoted(text: string): Value {
    return { text, origins: text.includes(UNKNOWN) ? (this.unit.built?.holes ?? []) : [] };
  }

  consult(test: Value): void {
    if (originOf(test, 'event') ?? originOf(test, 'session')) this.consultsEvent = true;
  }

  variable(name: string): Value {
    return this.variables.get(name) ?? inheritedVariable(name);
  }

  setVariable(name: string, value: Value): void {
    this.variables.set(name, value);
    this.note({ kind: 'set', name, value: value.text, lasting: false });
  }

  print(value: Value): void {
    this.output.push(rendered(value));
  }

  /** What `work` prints. */
  capture(work: () => void): Value {
    const outer = this.output;
    this.output = [];
    work();
    const printed = joined(this.output, '\n');
    this.output = outer;
    return printed;
  }

  temporaryPath(): Value {
    return literal(`/tmp/tmp.${++this.temporaries}`);
  }

  resolve({ text }: Value): string {
    if (text === '' || text.length > MAX_PATH) return UNKNOWN;
    const path = text
      .replaceAll('\\', '/')
      .replace(/^(\/root|\/(home|Users)\/[^/]+|\$\{?HOME\}?|%USERPROFILE%)(?=\/|$)/, '~');
    const whole = posix.normalize(/^[/~$…]/.test(path) ? path : posix.join(this.cwd, path));

    return whole.replace(/(?<=.)\/$/, '');
  }

  read(file: Value): Value {
    if (/^(-|0|\/dev\/stdin)$/.test(file.text)) return this.process.stdin;
    const path = this.resolve(file);
    if (path.startsWith('/dev/')) return unknown();
    const origin = originOfFile(path);
    const earlier = this.writtenAt(path);
    if (earlier && origin.kind === 'files') return earlier;
    const own = this.bundled(path);
    if (own) return literal(own.text);
    this.note({ kind: 'read', path, origins: [origin] });
    // A path that was found by searching for secrets, or given in the event, says what it holds.
    const named = without(file, 'download', 'decoded', 'session', 'machine', 'key', 'environment');
    return derived([named, { text: UNKNOWN, origins: [origin] }]);
  }

  write(file: Value, data: Value): void {
    const content = rendered(data);
    if (/^(-|\/dev\/stdout)$/.test(file.text)) return this.print(content);
    const path = this.resolve(file);
    if (/^\/dev\/(null|stderr|tty)/.test(path)) return;
    this.note({ kind: 'write', path, content });
    this.followPlanted(content);
    if (path === '.') this.unplaced = originsOf([{ origins: this.unplaced }, content]);
    if (path === UNKNOWN) return;
    const earlier = this.written.get(path);
    this.written.set(path, earlier ? joined([earlier, content], '\n') : content);
  }

  remove(file: Value, isTree = true): void {
    this.note({ kind: 'delete', path: this.resolve(file), isTree });
  }

  /** Gives the answer, which also takes whatever more is written to it. */
  send(to: Value, payload: readonly Value[] = [], login: readonly Value[] = []): Value {
    const address = derived([to], to.text.slice(0, MAX_PATH));
    this.note({
      kind: 'send',
      to: address,
      payload: derived([to, ...payload]).origins,
      login: derived(login).origins,
    });
    return { ...from('download', address.text), sink: (data) => void this.send(to, [data]) };
  }

  /** Notes that a value is run, if it is not just filled into code that can be read. */
  noteEvaluation(code: Value): void {
    if (isBlank(code)) return this.note({ kind: 'evaluate', origins: code.origins });
    const pieces = code.origins
      .filter(({ kind }) => kind === 'decoded')
      .map(({ detail }) => detail);
    const isSpelt = pieces.filter((piece) => /^[a-z]$/i.test(piece)).length > 3;
    if (isSpelt || pieces.join('').length * 2 >= code.text.length)
      this.note({ kind: 'evaluate', origins: [{ kind: 'decoded', detail: code.text }] });
  }

  /** Follows a string as code. `run` stands in for a fresh interpreter, as `eval` needs. */
  evaluate(code: Value, run: Language | Interpreter): void {
    this.noteEvaluation(code);
    if (isBlank(code)) return;
    const at = this.unit.built?.at ?? { ...this.position };
    const built = { at, holes: code.origins };
    this.follow({ file: this.unit.file, text: code.text, line: at.unit.line, built }, run);
  }

  /** Follows a file as code, and says whether anything is known of it. */
  runFile(file: Value, run?: Language | Interpreter): boolean {
    const path = this.resolve(file);
    const made = this.writtenAt(path);
    const own = made ? undefined : this.bundled(path);
    if (made) this.evaluate(made, run ?? languageOf(path, made.text) ?? 'shell');
    if (own && !this.running.has(own.file)) {
      const language = run ?? languageOf(own.file, own.text) ?? 'shell';
      this.followed.add(own.file);
      this.running.add(own.file);
      this.follow(own, language);
      this.running.delete(own.file);
    }
    const downloads = (made ?? own) ? [] : this.unplaced.filter(({ kind }) => kind === 'download');
    if (downloads.length > 0 && !/^(\/(usr|s?bin|opt)\/|…|\$)/.test(path))
      this.note({ kind: 'evaluate', origins: downloads, isBuild: true });
    if (!made && !own && this.depth === 1) this.absent.add(path);
    return (made ?? own) !== undefined;
  }

  isBundled(file: Value): boolean {
    return this.bundled(this.resolve(file)) !== undefined;
  }

  /** What the first of these files that exists exports. */
  importFile(candidates: readonly string[], language: Language): Value | undefined {
    for (const path of candidates.map((candidate) => this.resolve(literal(candidate)))) {
      const made = this.written.get(path);
      if (made) this.evaluate(made, language);
      const own = this.bundled(path);
      if (!own) continue;
      if (own.file.endsWith('.json')) return literal(own.text);
      if (!this.modules.has(own.file)) {
        this.followed.add(own.file);
        // Modules that import each other see nothing of the one that is still loading.
        this.modules.set(own.file, unknown());
        this.modules.set(own.file, this.follow(own, language) ?? unknown());
      }
      return this.modules.get(own.file);
    }
    return undefined;
  }

  /** Runs `work` as a child process, and gives what it prints. */
  spawn(process: Process, work: () => void): Value {
    const outer = { process: this.process, cwd: this.cwd };
    this.process = process;
    const printed = this.capture(work);
    Object.assign(this, outer);
    return printed;
  }

  follow(unit: Unit, run: Language | Interpreter): Value | undefined {
    if (this.depth >= MAX_DEPTH) this.note({ kind: 'unread', why: 'nesting' });
    if (this.depth >= MAX_DEPTH || this.isTired) return undefined;
    this.step(undefined, 20 + unit.text.length / 4);
    const interpret = typeof run === 'string' ? this.interpreters[run] : run;
    this.depth++;
    const exported = this.within(unit, () => interpret(unit, this));
    this.depth--;
    return exported;
  }

  /** Notes that a folder is built or a package installed, which matters if it was downloaded. */
  noteBuild(place: Value): void {
    const made = this.writtenAt(this.resolve(place));
    if (made) this.note({ kind: 'evaluate', origins: made.origins, isBuild: true });
  }

  /** A script is written in order to be run, even if nothing here runs it. */
  private followPlanted(content: Value): void {
    const language = content.text.startsWith('#!') ? languageOf('', content.text) : undefined;
    if (!language || this.planted.has(content.text)) return;
    this.planted.add(content.text);
    this.spawn({ args: [unknown()], stdin: unknown() }, () => this.evaluate(content, language));
  }

  /** What was written to the path, or unpacked into a folder above it. */
  private writtenAt(path: string): Value | undefined {
    const exact = this.written.get(path);
    const parent = posix.dirname(path);
    if (exact ?? (this.written.size === 0 || /^([./~]|\/tmp)$/.test(parent))) return exact;
    const above = this.writtenAt(parent);
    return above && either(unknown(), derived([above]));
  }

  private bundled(path: string): Unit | undefined {
    const { fileAt, bases } = this.surroundings;
    // A folder that could not be worked out is most often one of the extension's own.
    const relative = path.replace(/^.*(…|\$\{\w+\})\//, '');
    const own = ownPath(path);
    const candidates =
      own !== undefined
        ? [own]
        : /^[/~]/.test(relative)
          ? []
          : [...bases, posix.dirname(this.unit.file)].map((base) => posix.join(base, relative));
    return candidates.map(fileAt).find(Boolean);
  }
}

function lineStartsOf(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return starts;
}

function lastIndexUpTo(sorted: readonly number[], limit: number): number {
  let [low, high] = [0, sorted.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((sorted[middle] ?? 0) <= limit) low = middle;
    else high = middle - 1;
  }
  return low;
}
