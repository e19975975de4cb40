import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { asArray, asObject, type Artifact } from '@mcpward/model';
import { findProgram, oneOf, parseOptions, type Command } from './command';
import type { Reference } from './reference';

const takesEngineValue = oneOf(`
  -c --context --connection -H --host --url --config -l --log-level --tlscacert --tlscert --tlskey
  --root --runroot --storage-driver --cgroup-manager --identity`);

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
  const [written] = parseOptions(runArgs, takesRunValue).rest;
  if (subcommand !== 'run' || written === undefined) return undefined;

  const { name, tag, digest } = parseImage(written);
  if (digest !== undefined) {
    const artifact: Artifact = { kind: 'image', name, ...(tag && { version: tag }), digest };
    return { resolve: () => Promise.resolve(artifact) };
  }
  const engineOptions = command.args.slice(0, command.args.length - rest.length);
  return {
    resolve: async () => ({
      kind: 'image',
      name,
      version: tag ?? 'latest',
      ...(await askEngine(command, [...engineOptions, 'image', 'inspect', written], name)),
    }),
    floating: {
      written,
      pinnedForm: (artifact) => `${written}@${artifact.digest ?? 'sha256:DIGEST'}`,
    },
  };
}

function parseImage(reference: string): { name: string; tag?: string; digest?: string } {
  const [tagged = '', digest] = reference.split('@');
  const [repository = '', tag] = tagged.split(/:(?=[^/]*$)/);
  // Docker Hub is implied, and so is its `library`.
  const name = repository.replace(/^(?:(?:index\.)?docker\.io\/)?(?:library\/)?/, '');
  return { name, tag, digest };
}

/** The engine has just run the image, so it knows it without asking a registry. */
async function askEngine(
  command: Command,
  args: string[],
  name: string,
): Promise<Pick<Artifact, 'digest' | 'imageId'>> {
  try {
    const engine = findProgram(command.program, command);
    if (engine === undefined) return {};
    const { stdout } = await promisify(execFile)(engine, args, {
      cwd: command.cwd,
      env: command.env,
      timeout: 20_000,
      killSignal: 'SIGKILL',
    });
    const { RepoDigests, Id } = asObject(asArray(JSON.parse(stdout))[0]);
    const pulled = asArray(RepoDigests).map((reference) => parseImage(String(reference)));
    // Podman completes a short name with whichever registry had it.
    const { digest } = pulled.find((image) => `/${image.name}`.endsWith(`/${name}`)) ?? {};
    if (digest !== undefined) return { digest };
    return typeof Id === 'string' ? { imageId: Id.replace(/^(?:sha256:)?/, 'sha256:') } : {};
  } catch {
    return {};
  }
}
