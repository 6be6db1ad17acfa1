import { describeRef, groupKind, type ObjectRef } from '../../../../core/objects/object.js'
import { plansOf } from '../model/ledger.js'
import { divides, isTarget, matches } from '../model/placement.js'
import { isNeverCopied } from '../model/selection.js'
import type { Survey } from './survey.js'

/** Something that the spec names, and that applies to nothing. */
interface Mismatch {
  /** Undefined for lacks of several sorts in what is unwrapped or depended on, whose order no rule gives. */
  readonly reason?: string
  /** How a message names it. */
  readonly name: string
}

function objectsAmiss({ placement, wide, chronicle }: Survey): Mismatch[] {
  return placement.spec.resourceSelectors.flatMap((selector) => {
    const { apiVersion, kind, name, namespace = placement.metadata.namespace } = selector
    if (name === undefined) return []
    const found = (wide?.matched ?? []).filter(
      (object) => groupKind(object) === groupKind(selector) && isTarget(selector, object),
    )
    if (found.length > 0)
      return found
        .filter(({ metadata }) => metadata.deletionTimestamp)
        .map((object) => ({ reason: 'ObjectTerminating', name: describeRef(object) }))
    const named = { apiVersion, kind, metadata: { name, namespace } }
    const object = (namespace && chronicle.fleet.get(named)) || named
    return { reason: isNeverCopied(object) ? 'ObjectNeverCopied' : 'ObjectMissing', name: describeRef(named) }
  })
}

function idlePreferences({ placement, members }: Survey): Mismatch[] {
  const names = Object.keys(placement.spec.replicas?.preferences ?? {}).sort()
  const isRead = divides(placement) || plansOf(placement).size > 0
  return (
    isRead
      ? names.filter((key) => key !== '*' && !members.some(({ name }) => name === key))
      : names.slice(0, 1)
  ).map((name) => ({ reason: 'PreferenceUnused', name }))
}

/** In the order in which `Matched` takes its reason. */
export function mismatchesIn(survey: Survey): Mismatch[] {
  const { placement, members, resources } = survey
  const lacks = survey.wide?.lacks ?? []
  const { overrides = [], ignoreFields = [] } = placement.spec
  const hasObject = (target: Partial<ObjectRef>): boolean =>
    [...resources.values()].some((resource) => isTarget(target, resource))
  return [
    ...objectsAmiss(survey),
    ...lacks.map(({ reason, name }) =>
      lacks.every((x) => x.reason === reason) ? { reason, name } : { name },
    ),
    ...(members.length === 0 ? [{ reason: 'NoMemberSelected', name: 'member' }] : []),
    ...idlePreferences(survey),
    ...overrides.flatMap(({ target, clusterSelector }, i) => {
      if (!hasObject(target)) return { reason: 'OverrideUnused', name: `overrides[${i}] targets` }
      return members.some(({ labels }) => matches(clusterSelector, labels))
        ? []
        : { reason: 'OverrideUnused', name: `overrides[${i}] selects` }
    }),
    ...ignoreFields.flatMap(({ target }, i) =>
      hasObject(target) ? [] : { reason: 'IgnoreFieldsUnused', name: `ignoreFields[${i}]` },
    ),
  ]
}
