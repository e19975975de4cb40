import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { chmod, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { SignIn, SignInStore } from '@mcpward/client-probe/internal';
import { updateFile } from '@mcpward/files';
import { asObject, McpwardError, messageOf } from '@mcpward/model';
import { tryParseJson } from '@mcpward/model/internal';

const version = 1;

/** One file for each server's URL, which only the user can read. */
export class SignInFile implements SignInStore {
  /**
   * What follows from a configured `refreshToken` is kept apart, and only for one who has that token.
   * No XDG variable moves the folder, since most clients give a guard `HOME` and little else.
   */
  constructor(
    private readonly url: string,
    private readonly refreshToken?: string,
  ) {}

  get folder(): string {
    return join(homedir(), '.mcpward', 'sign-ins');
  }

  /** A file that is damaged is as good as none: signing in again mends it. */
  async read(): Promise<SignIn | undefined> {
    const stored = asObject(tryParseJson(await readFile(this.file, 'utf8').catch(() => '')));
    const signIn = asObject(stored.signIn);
    const needed = [signIn.accessToken, signIn.issuer, signIn.resource, asObject(signIn.client).id];
    const isWhole = stored.version === version && needed.every((one) => typeof one === 'string');
    return isWhole ? (stored.signIn as SignIn) : undefined;
  }

  async update(change: (stored?: SignIn) => Promise<SignIn | undefined>): Promise<void> {
    await this.prepare();
    let signIn: SignIn | undefined;
    const produce = async (): Promise<string> => {
      signIn = await change(await this.read());
      return `${JSON.stringify({ version, signIn }, null, 2)}\n`;
    };
    await updateFile(this.file, produce, { mode: 0o600 });
    if (!signIn) await rm(this.file, { force: true });
  }

  /** Gives what was stored. */
  async remove(): Promise<SignIn | undefined> {
    let removed: SignIn | undefined;
    if (!existsSync(this.file)) return undefined;
    await this.update((stored) => {
      removed = stored;
      return Promise.resolve(undefined);
    });
    return removed;
  }

  /** Makes the folder, or says why nothing can be kept in it. */
  async prepare(): Promise<void> {
    const { folder } = this;
    try {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      await chmod(folder, 0o700);
      // A home folder may be a repository, or in CI the project itself.
      await writeFile(join(folder, '.gitignore'), '*\n', { mode: 0o600 });
    } catch (cause) {
      throw new McpwardError(`Could not keep a sign-in in ${folder}: ${messageOf(cause)}.`, {
        remedy: 'Set HOME to a folder of your own that is writable.',
        cause,
      });
    }
  }

  private get file(): string {
    const { origin, pathname, search } = new URL(this.url);
    const key = JSON.stringify([origin + pathname + search, this.refreshToken]);
    return join(this.folder, `${createHash('sha256').update(key).digest('hex')}.json`);
  }
}
