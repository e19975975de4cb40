/** The JSON Pointers from the root down to this one. */
export function pathTo(pointer: string): string[] {
  return pointer.split('/').map((_, index, steps) => steps.slice(0, index + 1).join('/'));
}
