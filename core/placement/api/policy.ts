import * as E from 'fp-ts/lib/Either.js'
import { pipe } from 'fp-ts/lib/function.js'
import { decode, struct } from '../../objects/codecs.js'
import { renderError } from '../../objects/errors/render.js'
import { valueAt } from '../../objects/json/fields.js'
import type { KubeObject } from '../../objects/object.js'
import { compileLabelSelector, type LabelSelector, type Selector } from '../../objects/selectors.js'
import { objectionToPreferences, type ReplicaPolicy, replicaPolicyOf } from '../../scheduling/policy.js'
import { objectionToPointer } from './pointers.js'
import type { Verdict } from './problems.js'
import type { StageSpec } from './rollout.js'
import { type Override, PlacementSpec } from './spec.js'

/** A placement's spec, checked. */
export interface Policy {
  readonly spec: PlacementSpec
  readonly members: Selector
  readonly replicas: ReplicaPolicy
  readonly overrides: readonly (Override & { readonly members: Selector })[]
  readonly stages: readonly (StageSpec & { readonly selector?: Selector })[]
}

const WithSpec = struct({ spec: PlacementSpec }, {})

const invalid = (type: string, message: string): Verdict => ({
  type,
  status: 'False',
  reason: 'InvalidSpec',
  message,
})

const memberSelector = (path: string, selector: LabelSelector = {}): E.Either<Verdict, Selector> =>
  pipe(
    compileLabelSelector(selector),
    E.mapLeft((error) => invalid('Scheduled', `${path}: ${renderError(error)}`)),
  )

function checkedReplicas(spec: PlacementSpec): E.Either<Verdict, ReplicaPolicy> {
  const replicas = replicaPolicyOf(spec.replicas)
  const objection = objectionToPreferences(replicas)
  return objection
    ? E.left(invalid('Scheduled', `spec.replicas.preferences: ${objection}`))
    : E.right(replicas)
}

export const checkedOverrides: (overrides: readonly Override[]) => E.Either<Verdict, Policy['overrides']> =
  E.traverseArrayWithIndex((index, override: Override) =>
    pipe(
      memberSelector(`spec.overrides[${index}].clusterSelector`, override.clusterSelector),
      E.map((members) => ({ ...override, members })),
    ),
  )

const checkedStages = E.traverseArrayWithIndex((index, stage: StageSpec) =>
  pipe(
    memberSelector(`spec.rollout.stages[${index}].clusterSelector`, stage.clusterSelector),
    E.map((selector) => (stage.clusterSelector ? { ...stage, selector } : stage)),
  ),
)

function checkedPointers({ ignoreFields = [] }: PlacementSpec): E.Either<Verdict, unknown> {
  for (const [rule, { paths }] of ignoreFields.entries()) {
    for (const [index, pointer] of paths.entries()) {
      const objection = objectionToPointer(pointer)
      if (objection)
        return E.left(invalid('Scheduled', `spec.ignoreFields[${rule}].paths[${index}]: ${objection}`))
    }
  }
  return E.right(undefined)
}

/** The policy, or the condition that says what is wrong with the spec. */
export const policyOf = (placement: KubeObject): E.Either<Verdict, Policy> =>
  pipe(
    decode(WithSpec, { spec: placement.spec }),
    E.mapLeft((error) => invalid('Snapshotted', renderError(error))),
    E.bind('members', ({ spec }) => memberSelector('spec.clusterSelector', spec.clusterSelector)),
    E.bind('replicas', ({ spec }) => checkedReplicas(spec)),
    E.tap(({ spec }) => checkedPointers(spec)),
    E.tap(({ spec }) => memberSelector('spec.suspend', spec.suspend)),
    E.bind('stages', ({ spec }) => checkedStages(spec.rollout?.stages ?? [])),
    E.bind('overrides', ({ spec }) => checkedOverrides(spec.overrides ?? [])),
  )

/** Read without decoding: it must hold even for a deleted placement whose spec is invalid. */
export const orphansCopies = (placement: KubeObject): boolean =>
  valueAt(placement.spec, 'whenDeleted') === 'Orphan'
