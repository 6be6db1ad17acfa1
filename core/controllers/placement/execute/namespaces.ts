import * as E from 'fp-ts/lib/Either.js'
import type { RequestError } from '../../../objects/errors/request.js'
import { deepFreeze } from '../../../objects/json/fields.js'
import { type KubeObject, NAMESPACE } from '../../../objects/object.js'
import { UNCLAIMED_ANNOTATION } from '../../../placement/who-owns-a-copy/who-may-take.js'
import { apply, get } from '../../../programs/client.js'
import { attempt, memory, type Program } from '../../../programs/program.js'
import { Recent } from '../../../programs/recent.js'
import { ONLY_IF_ABSENT } from '../../../sync/copy.js'
import { FIELD_MANAGER } from '../../../sync/marks.js'

const MAX_NAMESPACE_BODIES = 256
const createNamespaceBodies = (): Recent<KubeObject> => new Recent(MAX_NAMESPACE_BODIES)

/** One frozen body serves all members, as a copy's first body does. */
function* namespaceBody(name: string): Program<KubeObject> {
  const bodies = yield* memory(createNamespaceBodies)
  const known = bodies.get(name)
  if (known) return known
  const metadata = { name, resourceVersion: ONLY_IF_ABSENT, annotations: { [UNCLAIMED_ANNOTATION]: name } }
  const body = deepFreeze({ metadata, ...NAMESPACE })
  bodies.set(name, body)
  return body
}

/** Creates a namespace if it is missing, and gives the error if it then still is. */
export function* ensureNamespace(cluster: string, name: string): Program<RequestError | undefined> {
  const found = yield* attempt(get({ name, ...NAMESPACE }, { cluster, live: true }))
  // Without the right to read namespaces, the copies' own writes will tell.
  if (E.isLeft(found)) return found.left._tag === 'Refused' ? undefined : found.left
  if (found.right !== undefined) return undefined
  const created = yield* attempt(apply(yield* namespaceBody(name), { cluster, fieldManager: FIELD_MANAGER }))
  return E.isLeft(created) && created.left._tag !== 'Conflict' ? created.left : undefined
}
