// Which checkpoint each witness is asked to cosign. A quorum counts only on one checkpoint, and a witness never signs
// an older one than its last. So all of them first sign the shared one, which moves on once each has signed or failed.
// One that is waiting for the others signs the log's head meanwhile.

export interface Signed {
  size: number;
  checkpoint: string;
}

interface Offer extends Signed {
  /** Cosignatures that have been checked, by their witnesses' keys. */
  lines: Record<string, string>;
}

export interface WitnessState {
  /** The size that it is believed to have. */
  size: number;
  /** The size of the last checkpoint that we have its cosignature of. */
  cosigned: number;
  cosignedAt: number | null;
  failingSince: number | null;
  lastError: { at: number; message: string; fork: boolean } | null;
}

export interface Witnessing {
  /** What is kept under another key of the log means nothing now. */
  logKey: string;
  /** By their keys. */
  witnesses: Record<string, WitnessState>;
  /** Smallest first. */
  offers: Offer[];
  /** The size of the offer that all are to sign. */
  shared: number;
  /** The size of the offer that the public is shown. It never falls. */
  shown: number;
  /** When either of those last grew. */
  movedAt: number;
}

export const NEW_WITNESS: WitnessState = {
  size: 0,
  cosigned: 0,
  cosignedAt: null,
  failingSince: null,
  lastError: null,
};

export const cosignatures = ({ lines }: Offer): number => Object.keys(lines).length;

export const withCosignatures = ({ size, checkpoint, lines }: Offer): Signed => ({
  size,
  checkpoint: checkpoint + Object.values(lines).join(""),
});

export const offerAt = ({ offers }: Witnessing, size: number): Offer | undefined =>
  offers.find((offer) => offer.size === size);

export function withOffer(state: Witnessing, { size, checkpoint }: Signed, lines: Offer["lines"] = {}): Witnessing {
  const offer = { size, checkpoint, lines: { ...offerAt(state, size)?.lines, ...lines } };
  const offers = [...state.offers.filter((each) => each.size !== size), offer].sort((a, b) => a.size - b.size);
  return { ...state, offers };
}

/** Keeps what is known of these witnesses, and nothing of any other. */
export function withWitnesses(state: Witnessing, keys: readonly string[]): Witnessing {
  const witnesses = Object.fromEntries(keys.map((key) => [key, state.witnesses[key] ?? NEW_WITNESS]));
  const offers = state.offers.map(({ lines, ...offer }) => ({
    ...offer,
    lines: Object.fromEntries(Object.entries(lines).filter(([key]) => keys.includes(key))),
  }));
  return { ...state, witnesses, offers };
}

export const working = ({ witnesses }: Witnessing): WitnessState[] =>
  Object.values(witnesses).filter(({ failingSince }) => failingSince === null);

const canSign = ({ size, cosigned }: WitnessState, offered: number): boolean => cosigned < offered && size <= offered;

/** Undefined if it has signed all that there is. */
export function nextFor(state: Witnessing, witness: WitnessState, head: Signed): Signed | undefined {
  if (canSign(witness, state.shared)) return offerAt(state, state.shared);
  return witness.cosigned < head.size ? head : undefined;
}

/** An older offer stays while it has more cosignatures than any later one, since it makes the better proof. */
function pruned(state: Witnessing): Witnessing {
  const isBest = (offer: Offer, index: number): boolean =>
    cosignatures(offer) > Math.max(0, ...state.offers.slice(index + 1).map(cosignatures));
  const inUse = [state.shared, state.shown];
  return {
    ...state,
    offers: state.offers.filter((offer, index) => inUse.includes(offer.size) || isBest(offer, index)),
  };
}

/** Once no working witness has yet to sign the shared checkpoint, that is shown, and the head is shared. */
export function movedOn(state: Witnessing, head: Signed): Witnessing {
  if (working(state).some((witness) => canSign(witness, state.shared))) return pruned(state);
  const done = { ...state, shown: state.shared };
  return head.size > state.shared ? movedOn(withOffer({ ...done, shared: head.size }, head), head) : pruned(done);
}
