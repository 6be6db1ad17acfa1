import type { Random } from '../apiserver/contract/api-server.js'

/** A Weyl sequence through the MurmurHash3 finaliser. `stream` gives independent sequences from one seed. */
export function seededRandom(seed: number, stream = ''): Random {
  let state = 0
  for (const char of `${seed}/${stream}`) state = mix(state + (char.codePointAt(0) ?? 0))
  return () => {
    state = (state + 0x9e3779b9) | 0
    return (mix(state) >>> 0) / 2 ** 32
  }
}

function mix(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x85ebca6b)
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35)
  return second ^ (second >>> 16)
}
