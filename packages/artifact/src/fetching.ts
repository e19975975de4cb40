// All that installs into the store. It is loaded only for a launcher that fetches.
export { obtainFetched } from './npm/fetched';
export { obtainPython } from './python/obtain';
