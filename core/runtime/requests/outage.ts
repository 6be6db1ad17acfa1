import type { Outage, OutageCause } from '../../objects/fleet.js'
import { valueAt } from '../../objects/json/fields.js'
import { type ApiResponse, NO_ANSWER, noAnswer } from '../../programs/wire.js'

const UNAUTHORIZED = 401
const REJECTED = noAnswer('the server rejects the credentials (401 Unauthorized)', 'credentials')

/** A webhook, an aggregated API or one dead connection can do these to a single request. */
const MAY_BE_ISOLATED: readonly (OutageCause | undefined)[] = ['timeout', 'gateway', 'connection']

/** The answer as a sign that its cluster is out of reach; undefined if it is none. */
export function lossIn(response: ApiResponse): ApiResponse | undefined {
  if (response.status === UNAUTHORIZED) return REJECTED
  return response.status === NO_ANSWER ? response : undefined
}

/** Whether it takes a second request to tell the loss of the cluster from the failure of this one. */
export const needsConfirming = (response: ApiResponse): boolean =>
  response.status === NO_ANSWER ? MAY_BE_ISOLATED.includes(response.cause) : response.status === UNAUTHORIZED

export const outageOf = ({ cause = 'unknown', body }: ApiResponse): Outage => ({
  cause,
  message: String(valueAt(body, 'message')),
})

/**
 * The outage to show after a further failure. It is written to every placement's status, so it gives
 * way only to what two failures in a row agree on.
 */
export function steadyOutage(shown: Outage, previous: Outage, latest: Outage): Outage {
  if (latest.cause === shown.cause && latest.message === shown.message) return shown
  if (latest.cause === 'duplicate') return latest
  const repeats = latest.cause === shown.cause ? 'message' : 'cause'
  return latest[repeats] === previous[repeats] ? latest : shown
}
