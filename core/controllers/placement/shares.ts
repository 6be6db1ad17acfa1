import { deepFreeze } from '../../objects/json/fields.js'
import type { KubeObject } from '../../objects/object.js'
import type { SchedulingAdapter } from '../../scheduling/adapter.js'
import { replicasOf, withReplicas } from '../../scheduling/workload.js'
import { type Copy, copyOf } from '../../sync/copy.js'
import type { Owner } from '../../sync/marks.js'
import { parseStored } from './ledger.js'
import { objectionTo } from './wanted.js'

/** The copies that one schedule makes of one object. Members with equal shares get the same copy. */
export class Shares {
  private readonly schedule: unknown
  private readonly byMember = new Map<string, { readonly base: Copy; readonly copy: Copy | undefined }>()
  private readonly byContent = new Map<string, Copy>()

  constructor(
    private readonly owner: Owner,
    private readonly adapter: SchedulingAdapter,
    readonly json: string,
  ) {
    this.schedule = parseStored(json)
  }

  /** Undefined if the object is withdrawn from the member. It throws what the adapter throws. */
  copyFor(member: string, base: Copy): Copy | undefined {
    const known = this.byMember.get(member)
    if (known?.base === base) return known.copy
    const shaped = this.adapter.shape(deepFreeze(base.content), this.schedule, member)
    const copy = shaped === undefined ? undefined : this.intern(shaped, base)
    this.byMember.set(member, { base, copy })
    return copy
  }

  private intern(shaped: KubeObject, base: Copy): Copy {
    const objection = objectionTo(shaped, base.content)
    if (objection !== undefined) throw new Error(`the adapter's shape is refused: ${objection}`)
    const content = JSON.stringify(shaped)
    const copy = this.byContent.get(content) ?? copyOf(parseStored(content) as KubeObject, this.owner)
    this.byContent.set(content, copy)
    return copy
  }
}

/** Who sets a workload's count on a member. It is `nobody` where the placed autoscaler is withdrawn. */
export type Scaler = 'member' | 'autoscaler' | 'nobody'

const variants = new WeakMap<Copy, Partial<Record<Scaler, Copy>>>()

/** A workload whose count is not the hub's to keep. */
export function leftTo(scaler: Scaler, base: Copy, owner: Owner): Copy {
  const known = variants.get(base) ?? {}
  variants.set(base, known)
  return (known[scaler] ??=
    scaler === 'nobody'
      ? copyOf(deepFreeze(withReplicas(base.content, 0)), owner)
      : {
          ...copyOf(deepFreeze(withReplicas(base.content, undefined)), owner),
          looseReplicas: { initial: replicasOf(base.content), revives: scaler === 'autoscaler' },
        })
}
