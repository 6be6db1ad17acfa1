import type * as E from 'fp-ts/lib/Either.js'
import { isFields } from '../../../objects/json/fields.js'
import type { KubeObject, Reference } from '../../../objects/object.js'
import { ownerNameOf } from '../../../placement/api/names.js'
import { type Policy, policyOf } from '../../../placement/api/policy.js'
import type { Verdict } from '../../../placement/api/problems.js'
import type { DivisionInput } from '../../../placement/how-many-replicas/divide-replicas.js'
import type { Wanted } from '../../../placement/what-to-hold/wanted.js'
import type { StampedDecision } from '../../../placement/what-to-write/standing.js'
import type { Attempts } from '../../../placement/when-to-retry/retries.js'
import { memory, type Program } from '../../../programs/program.js'

/** What saves work between passes over one generation of a placement. A crash may lose all of it. */
interface Notes {
  readonly shapes?: readonly Wanted[]
  readonly schedule?: DivisionInput['earlier']
  /** By member, the decisions that found nothing to do. */
  readonly atRest?: ReadonlyMap<string, StampedDecision>
  /** By member. */
  readonly attempts?: ReadonlyMap<string, Attempts>
}

const createNotes = (): Map<string, Notes & { readonly version: string }> => new Map()

const versionOf = ({ metadata }: KubeObject): string => `${metadata.uid}/${metadata.generation}`

export function* notesOn(placement: KubeObject): Program<Notes> {
  const notes = (yield* memory(createNotes)).get(ownerNameOf(placement))
  return notes?.version === versionOf(placement) ? notes : {}
}

export function* addNotes(placement: KubeObject, notes: Notes): Program<void> {
  const all = yield* memory(createNotes)
  all.set(
    ownerNameOf(placement),
    Object.assign({ version: versionOf(placement) }, yield* notesOn(placement), notes),
  )
}

export function* forgetNotes(placement: Reference): Program<void> {
  const all = yield* memory(createNotes)
  all.delete(ownerNameOf(placement))
}

const createPolicies = (): WeakMap<object, E.Either<Verdict, Policy>> => new WeakMap()

/** `policyOf`, once for each spec that the runtime has given. */
export function* notedPolicyOf(placement: KubeObject): Program<E.Either<Verdict, Policy>> {
  const { spec } = placement
  if (!isFields(spec)) return policyOf(placement)
  const policies = yield* memory(createPolicies)
  const policy = policies.get(spec) ?? policyOf(placement)
  policies.set(spec, policy)
  return policy
}
