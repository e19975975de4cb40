import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

/**
 * Whether a browser took the address, once what opens it has ended. The address is one argument of a
 * program: the `open` package would hand it to PowerShell on Windows.
 */
export async function openBrowser(address: string): Promise<boolean> {
  const [program, ...words] = opener();
  const child = spawn(program, [...words, address], { stdio: 'ignore', detached: true });
  child.unref();
  return once(child, 'exit').then(
    ([code]) => code === 0,
    () => false,
  );
}

function opener(): [string, ...string[]] {
  const { BROWSER, SystemRoot = 'C:\\Windows' } = process.env;
  if (BROWSER) return [BROWSER];
  if (process.platform === 'win32')
    return [join(SystemRoot, 'System32', 'rundll32.exe'), 'url.dll,FileProtocolHandler'];
  return [process.platform === 'darwin' ? 'open' : 'xdg-open'];
}
