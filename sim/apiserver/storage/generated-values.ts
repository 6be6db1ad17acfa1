import { formatTime } from '../../../core/objects/text/time.js'
import type { Random } from '../contract/api-server.js'

const codesOf = (text: string): number[] => Array.from(text, (each) => each.charCodeAt(0))
const HEX_DIGITS = codesOf('0123456789abcdef')
/** Scratch space. Made from codes, a uid is one string, and not a tree of its pieces. */
const uidCodes = codesOf('00000000-0000-0000-0000-000000000000')

function writeHex(bits: number, start: number, digits: number): void {
  for (let place = start + digits - 1, rest = bits; place >= start; place--, rest >>>= 4)
    uidCodes[place] = HEX_DIGITS[rest & 15] as number
}

const draw = (random: Random): number => Math.floor(random() * 2 ** 32)

/** A version 4 UUID. */
export function randomUid(random: Random): string {
  const [second, third, first, fourth] = [draw(random), draw(random), draw(random), draw(random)]
  writeHex(first, 0, 8)
  writeHex(second >>> 16, 9, 4)
  writeHex((second & 0x0fff) | 0x4000, 14, 4)
  writeHex(((third >>> 16) & 0x3fff) | 0x8000, 19, 4)
  writeHex(third, 24, 4)
  writeHex(fourth, 28, 8)
  return String.fromCharCode(...uidCodes)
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
