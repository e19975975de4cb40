import { asArray, asObject, type Artifact } from '@mcpward/model';
import { oneOf, parseOptions, type Command } from './command';
import { namedOnly, type Obtained, type ObtainRequest, type Reference } from './reference';
import { runTool } from './run-tool';

const takesEngineValue = oneOf(`
  -c --context --connection -H --host --url --config -l --log-level --tlscacert --tlscert --tlskey
  --root --runroot --storage-driver --cgroup-manager --identity --ssh --module --runtime --runtime-flag
  --storage-opt --tmpdir --volumepath --imagestore --events-backend --conmon --hooks-dir`);

/** The options of `run` that take no value. There are far more that do. */
const isRunSwitch = oneOf(`
  --rm --rmi --init --interactive --tty --detach --privileged --read-only --read-only-tmpfs --quiet
  --publish-all --no-healthcheck --oom-kill-disable --sig-proxy --disable-content-trust --replace
  --use-api-socket --env-host --http-proxy --no-hosts --no-hostname --passwd --tls-verify
  --unsetenv-all --rootfs`);

function takesRunValue(option: string): boolean {
  if (option.startsWith('--')) return !isRunSwitch(option);
  // Short options run together, as in `-it` or `-ie NAME`, and may hold their value, as in `-p80:80`.
  return /^-[ditqP]*[^ditqP]$/.test(option);
}

/** The image of `docker run` or `podman run`. */
export function imageReference(command: Command): Reference | undefined {
  const { rest } = parseOptions(command.args, takesEngineValue);
  const [subcommand, ...runArgs] = rest[0] === 'container' ? rest.slice(1) : rest;
  const run = parseOptions(runArgs, takesRunValue);
  const [image = ''] = run.rest;
  if (subcommand !== 'run' || image === '') return undefined;

  const { name, tag, digest } = parseImage(image);
  if (digest !== undefined) {
    return { obtain: namedOnly({ kind: 'image', name, ...(tag && { version: tag }), digest }) };
  }
  const artifact: Artifact = { kind: 'image', name, version: tag ?? 'latest' };
  const engineOptions = command.args.slice(0, command.args.length - rest.length);
  const position = command.args.length - run.rest.length + 1;

  async function obtain({
    pinned,
    locked,
    signal,
    showActivity,
  }: ObtainRequest): Promise<Obtained> {
    const engine = (...args: string[]): Promise<string | undefined> =>
      askEngine(command, [...engineOptions, ...args], signal);
    const inspect = async (): Promise<Bytes | undefined> =>
      bytesIn(await engine('image', 'inspect', image), name);
    const pullAndInspect = async (): Promise<Bytes | undefined> => {
      showActivity?.('pulling');
      const platform = run.values('--platform').map((value) => `--platform=${value}`);
      await engine('pull', '--quiet', ...platform, image);
      return inspect();
    };
    const [pull] = run.values('--pull');
    const isPinned = locked && pinned?.name === name && pinned.version === artifact.version;
    const bytes =
      (isPinned && pinned.digest !== undefined ? { digest: pinned.digest } : undefined) ??
      (pull === 'always' || pull === 'newer' ? undefined : await inspect()) ??
      (pull === 'never' ? undefined : await pullAndInspect());
    if (!bytes) return { artifact };
    // By its tag, the engine could start another image than the one that was judged.
    const exact = 'digest' in bytes ? `${image}@${bytes.digest}` : bytes.imageId;
    const line = command.splice(position, position + 1, [exact]);
    return { artifact: { ...artifact, ...bytes }, ready: () => Promise.resolve({ line }) };
  }
  const pinnedForm = (found: Partial<Artifact>): string =>
    `${image}@${found.digest ?? 'sha256:DIGEST'}`;
  return { obtain, floating: { written: image, pinnedForm } };
}

function parseImage(reference: string): { name: string; tag?: string; digest?: string } {
  const [tagged = '', digest] = reference.split('@');
  const [repository = '', tag] = tagged.split(/:(?=[^/]*$)/);
  // Docker Hub is implied, and so is its `library`.
  const name = repository.replace(/^(?:(?:index\.)?docker\.io\/)?(?:library\/)?/, '');
  return { name, tag, digest };
}

type Bytes = { digest: string } | { imageId: string };

/** An engine that fails here fails to start the image too, and says why then. */
async function askEngine(
  command: Command,
  args: string[],
  signal?: AbortSignal,
): Promise<string | undefined> {
  const { program, cwd, env } = command;
  const failure = { message: `${program} failed.`, remedy: 'Check that it runs.' };
  const run = runTool({ command: program, args, cwd }, { env, signal, failure });
  const { stdout } = (await run.catch(() => signal?.throwIfAborted())) ?? {};
  return stdout;
}

function bytesIn(inspection: string | undefined, name: string): Bytes | undefined {
  try {
    const { RepoDigests, Id } = asObject(asArray(JSON.parse(inspection ?? ''))[0]);
    const pulled = asArray(RepoDigests).map((reference) => parseImage(String(reference)));
    // Podman completes a short name with whichever registry had it.
    const { digest } = pulled.find((image) => `/${image.name}`.endsWith(`/${name}`)) ?? {};
    if (digest !== undefined) return { digest };
    return typeof Id === 'string' ? { imageId: Id.replace(/^(?:sha256:)?/, 'sha256:') } : undefined;
  } catch {
    return undefined;
  }
}
