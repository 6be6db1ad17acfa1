/**
 * Why a request failed. After `Unreachable` or `ServerError`, a write may have landed.
 * `Conflict` is any 409, and `Refused` any other 4xx, which the same request will meet again.
 * `Unroutable` comes from the routed client, which wrote nothing; `reason` says why.
 */
export interface RequestError {
  readonly _tag:
    'NotFound' | 'UnknownKind' | 'Conflict' | 'Refused' | 'ServerError' | 'Unreachable' | 'Unroutable'
  /** The cluster, or the outside service. */
  readonly cluster: string
  /** What was asked: `patch Deployment shop/web`. */
  readonly request: string
  /** The HTTP status; 0 when no answer came. */
  readonly status: number
  /** The server's one-word reason, such as `AlreadyExists` or `Invalid`. */
  readonly reason: string
  readonly message: string
  /** @internal The wait that the server asked for, where the request had a `patienceMs`. */
  readonly retryAfterMs?: number
  /** Of a failed call: the own properties of the error that its handler threw, such as `code`. */
  readonly fields?: Readonly<Record<string, unknown>>
}
