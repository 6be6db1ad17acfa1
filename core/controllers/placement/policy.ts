import * as E from 'fp-ts/lib/Either.js'
import { renderError } from '../../objects/errors/render.js'
import { decode, struct } from '../../objects/codecs.js'
import { compileLabelSelector, type LabelSelector, type Selector } from '../../objects/selectors.js'
import { objectionToPreferences, type ReplicaPolicy, replicaPolicyOf } from '../../scheduling/policy.js'
import type { Placement } from './api.js'
import { type Override, PlacementSpec } from './spec.js'
import type { Verdict } from './summary.js'

/** A placement's spec, checked. */
export interface Policy {
  readonly spec: PlacementSpec
  readonly members: Selector
  readonly replicas: ReplicaPolicy
  readonly overrides: readonly (Override & { readonly members: Selector })[]
}

const WithSpec = struct({ spec: PlacementSpec }, {})

const invalid = (type: string, message: string): Verdict => ({
  type,
  status: 'False',
  reason: 'InvalidSpec',
  message,
})

function compile(selector: LabelSelector | undefined, path: string): E.Either<Verdict, Selector> {
  const compiled = compileLabelSelector(selector ?? {})
  return E.isLeft(compiled)
    ? E.left(invalid('Scheduled', `${path}: ${renderError(compiled.left)}`))
    : compiled
}

/** The policy, or the condition that says what is wrong with the spec. */
export function policyOf(placement: Placement): E.Either<Verdict, Policy> {
  const decoded = decode(WithSpec, { spec: placement.spec })
  if (E.isLeft(decoded)) return E.left(invalid('Snapshotted', renderError(decoded.left)))
  const { spec } = decoded.right
  const members = compile(spec.clusterSelector, 'spec.clusterSelector')
  if (E.isLeft(members)) return members
  const replicas = replicaPolicyOf(spec.replicas)
  const objection = objectionToPreferences(replicas)
  if (objection) return E.left(invalid('Scheduled', `spec.replicas.preferences: ${objection}`))
  const overrides = []
  for (const [index, override] of (spec.overrides ?? []).entries()) {
    const selector = compile(override.clusterSelector, `spec.overrides[${index}].clusterSelector`)
    if (E.isLeft(selector)) return selector
    overrides.push({ ...override, members: selector.right })
  }
  return E.right({ spec, members: members.right, replicas, overrides })
}
