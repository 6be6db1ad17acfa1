import * as E from 'fp-ts/lib/Either.js'
import { own } from '../../objects/json/fields.js'
import type { KubeObject } from '../../objects/object.js'
import { apply, get } from '../../programs/client.js'
import { attempt, type Program } from '../../programs/program.js'
import type { RequestError } from '../../objects/errors/request.js'
import { ONLY_IF_ABSENT } from '../../sync/copy.js'
import { FIELD_MANAGER, ownerOf } from '../../sync/marks.js'

/** On a namespace that was made only to hold copies. Its value is the namespace's name. */
const UNCLAIMED_ANNOTATION = 'fleetwright.dev/unclaimed-namespace'

/** Such a namespace is ours but no placement's, so the first that selects it need not say Adopt. */
export const isUnclaimedNamespace = (object: KubeObject): boolean =>
  object.apiVersion === 'v1' &&
  object.kind === 'Namespace' &&
  own(object.metadata.annotations, UNCLAIMED_ANNOTATION) === object.metadata.name &&
  ownerOf(object) === undefined

/** Creates a namespace if it is missing, and gives the error if it then still is. */
export function* ensureNamespace(cluster: string, name: string): Program<RequestError | undefined> {
  const kind = { apiVersion: 'v1', kind: 'Namespace' }
  const found = yield* attempt(get({ ...kind, name }, { cluster, live: true }))
  // Without the right to read namespaces, the copies' own writes will tell.
  if (E.isLeft(found)) return found.left._tag === 'Refused' ? undefined : found.left
  if (found.right !== undefined) return undefined
  const metadata = { name, resourceVersion: ONLY_IF_ABSENT, annotations: { [UNCLAIMED_ANNOTATION]: name } }
  const created = yield* attempt(apply({ ...kind, metadata }, { cluster, fieldManager: FIELD_MANAGER }))
  return E.isLeft(created) && created.left._tag !== 'Conflict' ? created.left : undefined
}
