import { own } from '../../../../../core/objects/json/fields.js'
import type { Labels } from '../../../../../core/objects/object.js'
import type { PodAffinity, PodSpec, PodTerm } from './shapes.js'

function narrowed<Term extends PodTerm>(term: Term, labels: Labels | undefined): Term {
  const expressions = (keys: readonly string[] | undefined, operator: string) =>
    (keys ?? []).flatMap((key) => {
      const value = own(labels, key)
      return value === undefined ? [] : [{ key, operator, values: [value] }]
    })
  const added = [...expressions(term.matchLabelKeys, 'In'), ...expressions(term.mismatchLabelKeys, 'NotIn')]
  if (!term.labelSelector || added.length === 0) return term
  const matchExpressions = [...(term.labelSelector.matchExpressions ?? []), ...added]
  return { ...term, labelSelector: { ...term.labelSelector, matchExpressions } }
}

function narrowedAffinity(affinity: PodAffinity, labels: Labels | undefined): PodAffinity {
  const required = affinity.requiredDuringSchedulingIgnoredDuringExecution?.map((term) =>
    narrowed(term, labels),
  )
  const preferred = affinity.preferredDuringSchedulingIgnoredDuringExecution?.map(
    ({ weight, podAffinityTerm }) => ({
      weight,
      podAffinityTerm: narrowed(podAffinityTerm, labels),
    }),
  )
  return {
    ...(required && { requiredDuringSchedulingIgnoredDuringExecution: required }),
    ...(preferred && { preferredDuringSchedulingIgnoredDuringExecution: preferred }),
  }
}

/** A new pod's selectors gain its own values for their `matchLabelKeys` and `mismatchLabelKeys`. */
export function withLabelKeys(spec: PodSpec, labels: Labels | undefined): PodSpec {
  let result = spec
  for (const key of ['podAffinity', 'podAntiAffinity'] as const) {
    const affinity = spec.affinity?.[key]
    if (affinity)
      result = { ...result, affinity: { ...result.affinity, [key]: narrowedAffinity(affinity, labels) } }
  }
  const spreads = spec.topologySpreadConstraints?.map((spread) => narrowed(spread, labels))
  return spreads ? { ...result, topologySpreadConstraints: spreads } : result
}
