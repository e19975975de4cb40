// Finds and masks secrets. Nothing in this folder knows of the rest of the CLI.
export { MaskedContract } from './contract';
export { mapPlaces } from './places';
export { References, withoutCredentials } from './references';
export { Secrets } from './secrets';
