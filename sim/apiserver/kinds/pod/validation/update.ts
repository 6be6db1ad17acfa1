import { jsonEqual, own } from '../../../../../core/objects/json/fields.js'
import { compareQuantities } from '../../../../../core/objects/quantity.js'
import type { Container, PodSpec, Quantities, Toleration } from '../spec/shapes.js'
import type { Findings } from '../../generic/findings.js'

const CHANGEABLE = [
  '`spec.containers[*].image`',
  '`spec.initContainers[*].image`',
  '`spec.activeDeadlineSeconds`',
  '`spec.tolerations` (only additions to existing tolerations)',
  '`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)',
].join(',')
const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution'

/** Says whether the other checks are worth making. */
function checkDeadline(
  found: Findings,
  seconds: number | undefined,
  oldSeconds: number | undefined,
): boolean {
  const field = 'spec.activeDeadlineSeconds'
  if (seconds === undefined) {
    if (oldSeconds !== undefined)
      found.invalid(field, null, 'must not update from a positive integer to nil value')
    return true
  }
  const errorCount = found.errors.length
  if (seconds < 0 || seconds >= 2 ** 31) found.between(field, seconds, 0, 2 ** 31 - 1)
  else
    found.between(field, seconds, 0, oldSeconds ?? Infinity, 'must be less than or equal to previous value')
  return found.errors.length === errorCount
}

function checkKeptEntries(found: Findings, spec: PodSpec, old: PodSpec): void {
  const isKept = (earlier: Toleration): boolean =>
    spec.tolerations?.some((next) =>
      jsonEqual({ ...earlier, tolerationSeconds: next.tolerationSeconds }, next),
    ) ?? false
  if (old.tolerations && !old.tolerations.every(isKept))
    found.forbidden(
      'spec.tolerations',
      'existing toleration can not be modified except its tolerationSeconds',
    )
  spec.schedulingGates?.forEach(({ name }, index) => {
    if (old.schedulingGates?.some((gate) => gate.name === name)) return
    found.forbidden(
      `spec.schedulingGates[${index}].name`,
      `only deletion is allowed, but found new scheduling gate '${name}'`,
    )
  })
}

/** A pod that waits at a scheduling gate may narrow its choice of nodes. */
function checkNarrowing(found: Findings, spec: PodSpec, old: PodSpec): void {
  if (Object.entries(old.nodeSelector ?? {}).some(([key, value]) => own(spec.nodeSelector, key) !== value))
    found.invalid(
      'spec.nodeSelector',
      spec.nodeSelector,
      'only additions to spec.nodeSelector are allowed (no mutations or deletions)',
    )
  const path = `spec.affinity.nodeAffinity.${REQUIRED}.nodeSelectorTerms`
  const [terms, oldTerms] = [spec, old].map(
    ({ affinity }) => affinity?.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms,
  )
  if (oldTerms && terms?.length !== oldTerms.length)
    return found.invalid(
      path,
      terms,
      'no additions/deletions to non-empty NodeSelectorTerms list are allowed',
    )
  oldTerms?.forEach((oldTerm, index) => {
    const term = terms?.[index]
    const isKept = (['matchExpressions', 'matchFields'] as const).every((key) =>
      (oldTerm[key] ?? []).every((expression, position) => jsonEqual(expression, term?.[key]?.[position])),
    )
    if (!isKept)
      found.invalid(`${path}[${index}]`, term, 'only additions are allowed (no mutations or deletions)')
  })
}

const sameAmounts = (left: Quantities = {}, right: Quantities = {}): boolean =>
  Object.keys({ ...left, ...right }).every(
    (name) => compareQuantities(own(left, name) ?? '', own(right, name) ?? '') === 0,
  )

/** The container with the old spelling of equal amounts. */
function respelled(container: Container, old: Container | undefined): Container {
  const resources = { ...container.resources }
  for (const side of ['limits', 'requests'] as const)
    if (sameAmounts(resources[side], old?.resources?.[side])) resources[side] = old?.resources?.[side]
  return { ...container, resources }
}

/** Equality in which `1Gi` is `1073741824`. */
export function isSameSpec(spec: PodSpec, old: PodSpec): boolean {
  if (jsonEqual(spec, old)) return true
  const [containers, initContainers] = (['containers', 'initContainers'] as const).map((list) =>
    spec[list]?.map((container, index) => respelled(container, old[list]?.[index])),
  )
  return jsonEqual({ ...spec, containers, initContainers }, old)
}

/** A pod's spec is immutable, but for a few fields. */
export function checkSpecUpdate(found: Findings, spec: PodSpec, old: PodSpec): void {
  const { activeDeadlineSeconds, tolerations, schedulingGates } = old
  const rest: PodSpec = { ...spec, activeDeadlineSeconds, tolerations, schedulingGates }
  for (const list of ['containers', 'initContainers'] as const) {
    if (spec[list]?.length !== old[list]?.length)
      return found.forbidden(`spec.${list}`, 'pod updates may not add or remove containers')
    spec[list]?.forEach(({ image }, index) => {
      if (!image) found.required(`spec.${list}[${index}].image`)
    })
    if (spec[list])
      rest[list] = spec[list].map((container, index) => ({ ...container, image: old[list]?.[index]?.image }))
  }
  if (!checkDeadline(found, spec.activeDeadlineSeconds, activeDeadlineSeconds)) return
  checkKeptEntries(found, spec, old)
  if (schedulingGates) {
    checkNarrowing(found, spec, old)
    rest.nodeSelector = old.nodeSelector
    const affinity = { ...spec.affinity, nodeAffinity: old.affinity?.nodeAffinity }
    rest.affinity = jsonEqual(affinity, old.affinity ?? {}) ? old.affinity : affinity
  }
  if (!isSameSpec(rest, old))
    found.forbidden('spec', `pod updates may not change fields other than ${CHANGEABLE}`)
}
