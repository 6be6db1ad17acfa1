/** Gives text of that length, which nobody can guess unless the run is simulated. */
export type RandomText = (length: number) => string

/** Fit for a password, and for any name or label too. */
const ALPHABET = 'abcdefghijklmnopqrstuvwxyz0123456789'

/** `below` draws a whole number that is at least 0 and less than the limit. */
export const randomTextFrom =
  (below: (limit: number) => number): RandomText =>
  (length) =>
    Array.from({ length }, () => ALPHABET[below(ALPHABET.length)]).join('')
