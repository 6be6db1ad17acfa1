import type { Kind } from '../../objects/object.js'
import type { ApiRequest, ApiResponse, WatchEvent, WatchRequest } from '../../programs/wire.js'

export type Cancel = () => void

export interface Clock {
  /** Milliseconds since 1970. */
  now(): number
  after(delayMs: number, action: () => void): Cancel
}

/** Carries requests to clusters. It never calls back before the call returns, nor after a cancel. */
export interface Transport {
  send(cluster: string, request: ApiRequest, answer: (response: ApiResponse) => void): void
  watch(cluster: string, request: WatchRequest, deliver: (event: WatchEvent) => void): Cancel
  /** Names each watchable kind that may have objects, once, now or when it appears. */
  watchKinds(cluster: string, announce: (kind: Kind) => void): Cancel
}
