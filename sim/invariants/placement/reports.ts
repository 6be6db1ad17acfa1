import { valueAt } from '../../../core/objects/json/fields.js'
import { describeRef, type KubeObject } from '../../../core/objects/object.js'
import { succeeded } from '../../../core/programs/wire.js'
import type { BuiltInInvariant } from '../invariant.js'
import { API_VERSION, isPlacement, type Placement } from './model.js'

/** The events that a status write earns, as `type reason`. */
function earnedBy(before: Placement | undefined, after: Placement): string[] {
  return (after.status?.conditions ?? []).flatMap(({ type, status, reason }) => {
    const old = before?.status?.conditions?.find((each) => each.type === type)
    if (status === 'False')
      return old?.status === 'False' && old.reason === reason ? [] : [`Warning ${reason}`]
    return status === 'True' && old?.status === 'False' ? [`Normal ${reason}`] : []
  })
}

const occurrences = (event: KubeObject | undefined): number =>
  event ? Number(valueAt(event, 'series', 'count') ?? 1) : 0

const oneEventPerTransition: BuiltInInvariant = {
  name: 'one-event-per-transition',
  controller: 'placement',
  start() {
    const credit = new Map<string, number>()
    const add = (key: string, amount: number): number => {
      const balance = (credit.get(key) ?? 0) + amount
      if (balance === 0) credit.delete(key)
      else credit.set(key, balance)
      return balance
    }
    return {
      afterWrite({ actor, before, after }) {
        if (after && isPlacement(after)) {
          for (const event of earnedBy(before as Placement | undefined, after as Placement))
            add(`${after.metadata.uid} ${event}`, 1)
        }
        const regarding = after?.['regarding'] ?? after?.['involvedObject']
        if (
          actor !== 'controllers' ||
          after?.kind !== 'Event' ||
          valueAt(regarding, 'apiVersion') !== API_VERSION
        )
          return undefined
        const event = `${String(after['type'])} ${String(after['reason'])}`
        if (
          add(`${String(valueAt(regarding, 'uid'))} ${event}`, occurrences(before) - occurrences(after)) >= 0
        )
          return undefined
        return `the event "${event}" about ${String(valueAt(regarding, 'name'))} has no stored transition of its own`
      },
    }
  },
}

const statusOnlyOnChange: BuiltInInvariant = {
  name: 'status-only-on-change',
  controller: 'placement',
  start: () => ({
    afterRequest({ actor, request, response, writes }) {
      const isStatusWrite =
        request.apiVersion === API_VERSION && 'subresource' in request && request.subresource === 'status'
      if (actor !== 'controllers' || !isStatusWrite || !succeeded(response) || writes.length > 0)
        return undefined
      return `the status of ${describeRef(response.body as KubeObject)} was written although it had not changed`
    },
  }),
}

export const reportInvariants: readonly BuiltInInvariant[] = [oneEventPerTransition, statusOnlyOnChange]
