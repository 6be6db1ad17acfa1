import { stringifyJson } from '../../objects/json/json-text.js'
import type { KubeObject } from '../../objects/object.js'
import type { SchedulingAdapter } from '../../scheduling/adapter.js'
import type { Copy } from '../../sync/copy.js'
import type { Owner } from '../../sync/marks.js'
import { objectionTo } from '../what-to-hold/overrides.js'
import { sharedCopyOf } from '../what-to-hold/wanted.js'
import { parseStored } from './ledger.js'

/** What one schedule makes of one object. */
export interface Shares {
  /** The schedule that the copies are shaped by. */
  readonly json: string
  /** Each member's copy, and the one that it was shaped from. Undefined withdraws the object. */
  readonly byMember: ReadonlyMap<string, { readonly base: Copy; readonly copy: Copy | undefined }>
}

/** Members with equal shares get the same copy. It throws what the adapter throws. */
export function sharesOf(
  { owner, adapter, json }: { owner: Owner; adapter: SchedulingAdapter; json: string },
  bases: ReadonlyMap<string, Copy>,
  earlier: Shares | undefined,
): Shares {
  const schedule = parseStored(json)
  const byContent = new Map<string, Copy>()
  const shape = (member: string, base: Copy): Copy | undefined => {
    const shaped = adapter.shape(base.content, schedule, member)
    if (shaped === undefined) return undefined
    const objection = objectionTo(shaped, base.content)
    if (objection !== undefined) throw new Error(`the adapter's shape is refused: ${objection}`)
    const content = stringifyJson(shaped)
    const copy =
      byContent.get(content) ?? sharedCopyOf(parseStored(content) as KubeObject, owner, base.ignored)
    byContent.set(content, copy)
    return copy
  }
  const reusable = earlier?.json === json ? earlier.byMember : undefined
  const byMember = [...bases].map(([member, base]) => {
    const known = reusable?.get(member)
    return [member, known?.base === base ? known : { base, copy: shape(member, base) }] as const
  })
  return { json, byMember: new Map(byMember) }
}
