import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { placeOf } from '../places';
import { ownPathIn, pluginRoot, workspace } from './form';

/** How an entry names its own file, so that the guard finds it in any clone. `undefined` outside the project. */
export function portablePath(file: string, root: string): string | undefined {
  const fromRoot = relative(root, file);
  if (fromRoot.startsWith(`..${sep}`) || isAbsolute(fromRoot)) return undefined;
  const { client, project } = placeOf(file);
  const under = (folder: string, placeholder: string): string =>
    [placeholder, ...relative(folder, file).split(sep)].join('/');
  // These clients may start a server in a folder that has nothing to do with the file.
  if (project && client?.syntaxes.includes('editorFolder')) return under(project, workspace);
  if (project && existsSync(join(project, '.claude-plugin', 'plugin.json')))
    return under(project, pluginRoot);
  return fromRoot.split(sep).join('/');
}

/** The files that such a path may mean to a guard that was started in `cwd`, nearest first. */
export function filesMeantBy(path: string, cwd: string): { file: string; folder: string }[] {
  const plain = ownPathIn(path);
  if (isAbsolute(plain))
    return [{ file: resolve(plain), folder: placeOf(plain).project ?? dirname(plain) }];
  const above = dirname(cwd) === cwd ? [] : filesMeantBy(plain, dirname(cwd));
  const file = resolve(cwd, plain);
  return existsSync(file) ? [{ file, folder: cwd }, ...above] : above;
}
