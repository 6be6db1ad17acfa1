import * as E from 'fp-ts/lib/Either.js'
import { DEFINITION, definitionNameOf } from '../../../objects/definition.js'
import { type KubeObject, NAMESPACE } from '../../../objects/object.js'
import { orphansCopies } from '../../../placement/api/policy.js'
import type { Intent } from '../../../placement/what-to-hold/intent.js'
import {
  discoveryWaitMs,
  goesWithInstallation,
  type Installation,
} from '../../../placement/who-owns-a-copy/uninstall.js'
import { discover, get } from '../../../programs/client.js'
import { attempt, now, type Program, ProgramFailure, requeue } from '../../../programs/program.js'
import { SYSTEM_NAMESPACE } from '../../../snapshots/keys.js'

/** Hubs whose RBAC is older than this check may not read the CRD, but anybody may ask discovery. */
function* readDefinition(placement: KubeObject): Program<Installation['definition'] | 'later'> {
  const found = yield* attempt(get({ ...DEFINITION, name: definitionNameOf(placement) }, { live: true }))
  if (E.isRight(found)) return found.right
  if (found.left.status !== 403) throw new ProgramFailure(found.left)
  const waitMs = discoveryWaitMs(placement, yield* now())
  if (waitMs <= 0) return yield* discover(placement)
  yield* requeue(waitMs)
  return 'later'
}

/** Whether a deleted placement leaves its copies, and for how long. `later` if the hub cannot tell yet. */
export function* readWhetherCopiesStay(placement: KubeObject): Program<Intent['leaves'] | 'later'> {
  if (orphansCopies(placement)) return 'forGood'
  const definition = yield* readDefinition(placement)
  if (definition === 'later') return definition
  const isInOurs = placement.metadata.namespace === SYSTEM_NAMESPACE
  const namespace = isInOurs
    ? yield* get({ ...NAMESPACE, name: SYSTEM_NAMESPACE }, { live: true })
    : undefined
  return goesWithInstallation(placement, { definition, namespace }) ? 'forItsReturn' : undefined
}
