import { quote } from '../../contract/field-error.js'
import { type Refusal, refusal } from '../../contract/refusal.js'
import type { Store } from '../../storage/store.js'

/** A resource version as a number, which is 0 for an absent one. */
export function parseVersion(text: string | undefined, refuse: (cause: string) => Refusal): number {
  if (!text) return 0
  if (/^\d+$/.test(text)) return Number(text)
  throw refuse(`strconv.ParseUint: parsing ${quote(text)}: invalid syntax`)
}

/** The same for the version that a read asks for. */
export const parseRequestedVersion = (text: string | undefined, refuse: (cause: string) => Refusal): number =>
  parseVersion(text, (cause) => refuse(`resourceVersion: Invalid value: ${quote(text)}: ${cause}`))

/** Refuses a read at a version that the store has not reached. A real server first waits 3 s for it. */
export function checkReached(store: Store, version: number): void {
  if (version <= store.version) return
  throw refusal(
    504,
    'Timeout',
    `Timeout: Too large resource version: ${version}, current: ${store.version}`,
    {
      causes: [{ reason: 'ResourceVersionTooLarge', message: 'Too large resource version' }],
      retryAfterSeconds: 1,
    },
  )
}
