import { formatTime } from '../../../core/objects/text/time.js'
import type { Random } from '../contract/api-server.js'

const HEX_PAIRS = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'))
const hex16 = (bits: number): string => `${HEX_PAIRS[(bits >>> 8) & 255]}${HEX_PAIRS[bits & 255]}`
const hex32 = (bits: number): string => hex16(bits >>> 16) + hex16(bits)

/** A version 4 UUID. */
export function randomUid(random: Random): string {
  const draw = (): number => Math.floor(random() * 2 ** 32)
  const [second, third] = [draw(), draw()]
  const version = hex16((second & 0x0fff) | 0x4000)
  const variant = hex16(((third >>> 16) & 0x3fff) | 0x8000)
  // Joined, it is one string. Added up, it would be kept as a tree of its pieces.
  return [hex32(draw()), hex16(second >>> 16), version, variant, hex16(third) + hex32(draw())].join('-')
}

const SUFFIX_ALPHABET = 'bcdfghjklmnpqrstvwxz2456789'
const SUFFIX_LENGTH = 5

/** A name for `generateName`, of at most 63 characters. */
export function randomName(prefix: string, random: Random): string {
  let name = prefix.slice(0, 63 - SUFFIX_LENGTH)
  for (let count = 0; count < SUFFIX_LENGTH; count++) {
    name += SUFFIX_ALPHABET.charAt(Math.floor(random() * SUFFIX_ALPHABET.length))
  }
  return name
}

/** The present time as a timestamp, formatted once a second. */
export function timestamps(now: () => number): () => string {
  let second = NaN
  let text = ''
  return () => {
    const present = Math.floor(now() / 1000)
    if (present !== second) [second, text] = [present, formatTime(present * 1000)]
    return text
  }
}
