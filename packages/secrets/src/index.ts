export { MaskedContract } from './contract';
export { secretsGivenTo, type LaunchSettings } from './given';
export { withoutCredentials } from './references';
export { maskFinding, maskMembers, maskReport } from './report';
export { restateIdentity, restatePin } from './restate-pin';
export { Secrets } from './secrets';
export { howToSet, referencedIn, withoutSecrets } from './without-secrets';
