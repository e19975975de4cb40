import { canonicalProse, hashText } from '@mcpward/canonicalize/internal';
import { entriesOf, type Identity, type Snapshot } from '@mcpward/model';
import type { HashedDescription } from '@mcpward/model/internal';
import type { MaskedContract } from './contract';
import type { Secrets } from './secrets';
import { Variations } from './variations';

/** A pin with its words masked as the live contract's are, so that only the server's changes show. */
export function restatePin(pinned: Snapshot, masked: MaskedContract, live?: Identity): Snapshot {
  const { contract, identity, outputShapes, hashedDescriptions, maskedValues = new Map() } = pinned;
  const { secrets } = masked;
  const variations = new Variations(maskedValues, masked);
  return {
    ...pinned,
    contract: masked.restate(contract, variations),
    ...(identity && { identity: restateIdentity(identity, secrets, live) }),
    ...(outputShapes && { outputShapes: secrets.maskCredentials(secrets.unmask(outputShapes)) }),
    ...(hashedDescriptions && {
      hashedDescriptions: restateHashes(hashedDescriptions, masked, variations),
    }),
  };
}

export function restateIdentity(pinned: Identity, secrets: Secrets, live?: Identity): Identity {
  const [before, after] = [pinned.endpoint, live?.endpoint];
  const isSame = before && after && secrets.unmask(before) === secrets.unmask(after);
  return { ...secrets.maskCredentials(pinned), ...(isSame && { endpoint: after }) };
}

function restateHashes(
  hashes: readonly HashedDescription[],
  masked: MaskedContract,
  variations: Variations,
): HashedDescription[] {
  const sent = new Map(
    entriesOf(masked.sent, 'tool').map(({ subject, definition }) => [
      subject.name,
      definition.description,
    ]),
  );
  return hashes.map((hashed) => {
    const text = sent.get(masked.original(hashed.tool));
    if (typeof text !== 'string') return hashed;
    const hashOf = (form: string): string =>
      hashText(hashed.of === 'raw' ? form : canonicalProse(form));
    const stored = masked.maskProse(text);
    const forms = [text, stored, variations.maskBoth(stored), masked.secrets.maskAsLockfile1(text)];
    const tool = masked.restate({ tools: [{ name: hashed.tool }] }).tools?.[0]?.name ?? hashed.tool;
    if (!forms.some((form) => hashOf(form) === hashed.hash)) return { ...hashed, tool };
    return { ...hashed, tool, hash: hashOf(masked.maskProse(variations.markSwaps(text, text))) };
  });
}
