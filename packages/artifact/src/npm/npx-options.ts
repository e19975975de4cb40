import { oneOf } from '../command';

/** Every setting of npm that is no switch, less those of `npm init`, `diff`, `search` and `token`. */
const isNpmSetting = oneOf(`
  -p --package -c --call --shell --script-shell --node-options --node-gyp -C --prefix -w --workspace
  -L --location --userconfig --globalconfig --cache --cache-max --cache-min --loglevel --logs-dir
  --logs-max --heading --registry --reg --replace-registry-host --scope --_auth --auth-type --otp
  --access --proxy --https-proxy --noproxy --local-address --maxsockets --user-agent --ca --cafile
  --cert --key --fetch-retries --fetch-retry-factor --fetch-retry-maxtimeout --fetch-retry-mintimeout
  --fetch-timeout --tag --before --enjoy-by --min-release-age --min-release-age-exclude --include
  --omit --only --also --cpu --os --libc --depth --install-strategy --lockfile-version --save-prefix
  --allow-scripts --allow-directory --allow-file --allow-git --allow-remote --audit-level --git
  --umask --editor --viewer -m --message --preid --tag-version-prefix --pack-destination`);

/** Those of pnpm, yarn and bun that npm lacks. */
const isOtherSetting = oneOf(`
  --allow-build --dir --cwd -F --filter --filter-prod --reporter --store-dir --cache-dir --state-dir
  --global-dir --global-bin-dir --modules-dir --virtual-store-dir --lockfile-dir --node-linker
  --package-import-method --network-concurrency --child-concurrency --workspace-concurrency
  --use-node-version --resolution-mode --trust-policy --trust-policy-exclude --minimum-release-age
  --minimum-release-age-exclude --dlx-cache-max-age --hoist-pattern --public-hoist-pattern --pnpmfile
  --cache-folder --network-timeout --mutex --config --backend --linker --concurrent-scripts`);

/** For pnpm, these mean shell mode, the workspace's root and all of its packages. */
const isPnpmSwitch = oneOf('-c -w -m');

/** Which options of a package manager, or of its `npx`, take the next word as their value. */
export function takesValueIn(program: string): (option: string) => boolean {
  if (program.startsWith('np')) return isNpmSetting;
  return (option) =>
    (isNpmSetting(option) || isOtherSetting(option)) &&
    !(program.startsWith('pn') && isPnpmSwitch(option));
}
