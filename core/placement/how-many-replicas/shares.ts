import { stringifyJson } from '../../objects/json/json-text.js'
import type { KubeObject } from '../../objects/object.js'
import type { SchedulingAdapter } from '../../scheduling/adapter.js'
import type { Copy } from '../../sync/copy.js'
import type { Owner } from '../../sync/marks.js'
import { objectionTo } from '../what-to-hold/overrides.js'
import { sharedCopyOf } from '../what-to-hold/wanted.js'
import { parseStored } from './ledger.js'

/** A member's copy before it is shaped, and the schedule to shape it by. */
export interface Order {
  readonly base: Copy
  readonly json: string
}

/** What one schedule makes of one object. */
export interface Shares {
  /** Each member's copy, and what it was shaped from. Undefined withdraws the object. */
  readonly byMember: ReadonlyMap<string, Order & { readonly copy: Copy | undefined }>
}

/** Members with equal shares get the same copy. It throws what the adapter throws. */
export function sharesOf(
  { owner, adapter }: { owner: Owner; adapter: SchedulingAdapter },
  orders: ReadonlyMap<string, Order>,
  earlier: Shares | undefined,
): Shares {
  const schedules = new Map<string, unknown>()
  const byContent = new Map<string, Copy>()
  const shape = (member: string, { base, json }: Order): Copy | undefined => {
    if (!schedules.has(json)) schedules.set(json, parseStored(json))
    const shaped = adapter.shape(base.content, schedules.get(json), member)
    if (shaped === undefined) return undefined
    const objection = objectionTo(shaped, base.content)
    if (objection !== undefined) throw new Error(`the adapter's shape is refused: ${objection}`)
    const content = stringifyJson(shaped)
    const copy =
      byContent.get(content) ?? sharedCopyOf(parseStored(content) as KubeObject, owner, base.ignored)
    byContent.set(content, copy)
    return copy
  }
  // Each comparison of two equal schedules reads them whole.
  const equal = new Map<string, string>()
  const isSame = (known: string, json: string): boolean =>
    equal.get(json) === known || (known === json && !!equal.set(json, known))
  const byMember = [...orders].map(([member, order]) => {
    const known = earlier?.byMember.get(member)
    const isKnown = known?.base === order.base && isSame(known.json, order.json)
    return [member, isKnown ? known : { ...order, copy: shape(member, order) }] as const
  })
  return { byMember: new Map(byMember) }
}
