import { canonicalProse, hashText } from '@mcpward/canonicalize/internal';
import { entriesOf, type Identity, type Snapshot } from '@mcpward/model';
import type { HashedDescription } from '@mcpward/model/internal';
import type { MaskedContract } from './contract';
import type { Secrets } from './secrets';

/** A pin with its words masked as the live contract's are, so that only the server's changes show. */
export function restatePin(pinned: Snapshot, masked: MaskedContract, live?: Identity): Snapshot {
  const { contract, identity, outputShapes, hashedDescriptions } = pinned;
  return {
    ...pinned,
    contract: masked.restate(contract),
    ...(identity && { identity: restateIdentity(identity, masked.secrets, live) }),
    ...(outputShapes && { outputShapes: masked.restate(outputShapes) }),
    ...(hashedDescriptions && { hashedDescriptions: restateHashes(hashedDescriptions, masked) }),
  };
}

function restateIdentity(pinned: Identity, secrets: Secrets, live?: Identity): Identity {
  const [before, after] = [pinned.endpoint, live?.endpoint];
  const isSame = before && after && secrets.unmask(before) === secrets.unmask(after);
  return { ...secrets.maskCredentials(pinned), ...(isSame && { endpoint: after }) };
}

function restateHashes(
  hashes: readonly HashedDescription[],
  masked: MaskedContract,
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
    const isSame = [text, masked.secrets.maskAsLockfile1(text)].some(
      (form) => hashOf(form) === hashed.hash,
    );
    const { name: tool } = masked.restate({ name: hashed.tool });
    return { ...hashed, tool, ...(isSame && { hash: hashOf(masked.maskProse(text)) }) };
  });
}
