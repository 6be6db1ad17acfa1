import { itemsAt, valueAt } from '../../core/objects/json/fields.js'
import type { ApiRequest, ApiResponse, WatchRequest } from '../../core/programs/wire.js'

const MAX_REMEMBERED = 20_000
const ADDRESS = [
  ...['verb', 'apiVersion', 'kind', 'namespace', 'name', 'subresource'],
  ...['labelSelector', 'fieldSelector', 'continue'],
]

export const addressOf = (cluster: string, request: ApiRequest | WatchRequest): string =>
  [cluster, ...ADDRESS.map((field) => valueAt(request, field))].join(' ')

/** A list's own version moves with every write to the cluster, so its items' are taken. */
export function outcomeOf({ status, body }: ApiResponse): string {
  const objects = valueAt(body, 'items') === undefined ? [body] : itemsAt(body, 'items')
  return [status, ...objects.map((object) => valueAt(object, 'metadata', 'resourceVersion'))].join(' ')
}

/** Tells work from polls, resyncs and vain retries, which ask what they asked before and hear the same. */
export class Routine {
  private readonly outcomes = new Map<string, string>()

  isNews(address: string, outcome: string): boolean {
    if (this.outcomes.get(address) === outcome) return false
    if (this.outcomes.size >= MAX_REMEMBERED) this.outcomes.clear()
    this.outcomes.set(address, outcome)
    return true
  }
}
