/** The JSON Pointers from the root down to this one. */
export function pathTo(pointer: string): string[] {
  const above: string[] = [];
  for (let end = pointer.indexOf('/'); end !== -1; end = pointer.indexOf('/', end + 1))
    above.push(pointer.slice(0, end));
  return [...above, pointer];
}
