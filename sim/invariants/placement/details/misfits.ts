import type { KubeObject } from '../../../../core/objects/object.js'
import { refusalOfMerge } from '../model/merging.js'
import type { Placement } from '../model/placement.js'
import { type Member, overridden } from '../model/shape.js'
import { cameOutOfSecret } from '../model/unwrapping.js'

/** The message of `OverrideFailed` names the first override that does not fit, and says why its merge is refused. */
export function flawInMisfit(
  message: string,
  placement: Placement,
  member: Member,
  object: KubeObject,
): string | undefined {
  const { overrides = [] } = placement.spec
  const after = (some: typeof overrides): KubeObject | undefined =>
    overridden({ ...placement, spec: { ...placement.spec, overrides: some } }, member, object)
  const index = overrides.findIndex((_, i) => !after(overrides.slice(0, i + 1)))
  const misfit = overrides[index]
  if (!misfit) return undefined
  if (!message.includes(`spec.overrides[${index}]`)) return `does not name spec.overrides[${index}]`
  if (!misfit.merge || object.kind === 'Secret' || cameOutOfSecret(object)) return undefined
  const patched = after([...overrides.slice(0, index), { ...misfit, merge: undefined }])
  const cause = patched && refusalOfMerge(member.name, member.labels, patched, misfit.merge)
  return cause && !message.includes(cause) ? `does not give the cause, "${cause}"` : undefined
}
