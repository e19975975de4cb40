import type { HttpTarget } from '@mcpward/client-probe';
import type { SignIn, SignInStore } from '@mcpward/client-probe/internal';
import { tell } from '../terminal/output';

/** Where every command finds the sign-in to a server. Nothing is loaded or read until it is reached. */
export function signInsOf(name: string, { url, oauth }: HttpTarget): SignInStore {
  const given = oauth?.refreshToken;
  const open = async (): Promise<SignInStore> =>
    new (await import('./store')).SignInFile(url, given);
  const noteRotation = (stored?: SignIn, renewed?: SignIn): void => {
    const wasLive = given !== undefined && (stored?.refreshToken ?? given) === given;
    if (!wasLive || !renewed || renewed.refreshToken === given) return;
    tell(
      `${name}: the issuer has replaced oauth.refresh_token, which may not work again. Its successor is in ~/.mcpward/sign-ins: keep that folder between jobs, or use client credentials.`,
    );
  };
  return {
    read: async () => (await open()).read(),
    update: async (change) =>
      (await open()).update(async (stored) => {
        const renewed = await change(stored);
        noteRotation(stored, renewed);
        return renewed;
      }),
  };
}
