import { itemsAt, valueAt } from '../../objects/json/fields.js'
import { type ApiResponse, succeeded } from '../../programs/wire.js'

/** A watch that ends sooner than this counts as a failure, whatever it ends with. */
export const HEALTHY_WATCH_MS = 1_000
const MIN_WATCH_SECONDS = 2
/** Refusals that say nothing about the watch itself. */
const PASSING_STATUSES = [401, 408, 429]

/** How a watch went. */
export interface WatchEnd {
  readonly response: ApiResponse
  readonly cut?: boolean
  readonly lastedMs: number
  /** It brought an event or a bookmark. */
  readonly advanced: boolean
}

/** Whether the watch showed that the cache was up to date. A quiet one shows that by staying open. */
export const hasWorked = ({ response, cut = false, lastedMs, advanced }: WatchEnd): boolean =>
  advanced || (lastedMs >= HEALTHY_WATCH_MS && (cut || succeeded(response)))

/** Whether the same watch would be refused again: its version is too old or too new, or it is not allowed. */
export function callsForList({ status, body }: ApiResponse): boolean {
  if (status >= 400 && status < 500) return !PASSING_STATUSES.includes(status)
  return itemsAt(valueAt(body, 'details'), 'causes').some(
    (x) => valueAt(x, 'reason') === 'ResourceVersionTooLarge',
  )
}

/**
 * Something on the way may end quiet connections before a bookmark is due, and the version would then
 * grow old. A watch that the server ends first closes with one.
 */
export function shorterWatchSeconds({ response, lastedMs, advanced }: WatchEnd): number | undefined {
  const seconds = Math.floor(lastedMs / 3_000)
  return response.cause && !advanced && seconds >= MIN_WATCH_SECONDS ? seconds : undefined
}
