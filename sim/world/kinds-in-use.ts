import { type Kind, kindKey, type KubeObject } from '../../core/objects/object.js'
import { succeeded } from '../../core/programs/wire.js'
import type { Cancel } from '../../core/runtime/io/transport.js'
import type { ApiServer } from '../apiserver/contract/api-server.js'

/** A conversion webhook may store objects in a version that nobody can watch. */
function servedVersionOf(server: ApiServer, { apiVersion, kind }: Kind): Kind {
  const request = { verb: 'discover', apiVersion, kind } as const
  if (succeeded(server.handle(request))) return request
  const other = server.handle({ ...request, anyVersion: true })
  return succeeded(other) ? (other.body as Kind) : request
}

function namingOnce(server: ApiServer, announce: (kind: Kind) => void): (object: KubeObject) => void {
  const announced = new Set<string>()
  return (object) => {
    const key = kindKey(object)
    if (announced.has(key)) return
    announced.add(key)
    const { apiVersion, kind } = servedVersionOf(server, object)
    announce({ apiVersion, kind })
  }
}

function followObjects(server: ApiServer, notice: (object: KubeObject) => void): Cancel {
  server.objects().forEach(notice)
  return server.observe(({ after }) => after && notice(after))
}

/** Names each kind once it has an object. */
export const followKindsInUse = (server: ApiServer, announce: (kind: Kind) => void): Cancel =>
  followObjects(server, namingOnce(server, announce))

/**
 * Names a kind once one of its objects has an owner or is being deleted, and every kind in use once a
 * namespace is. Until then a collector would do nothing with what it watched.
 */
export function followKindsToCollect(server: ApiServer, announce: (kind: Kind) => void): Cancel {
  const name = namingOnce(server, announce)
  let namesAll = false
  return followObjects(server, (object) => {
    const { ownerReferences, deletionTimestamp } = object.metadata
    if (!namesAll && deletionTimestamp && kindKey(object) === 'v1/Namespace') {
      namesAll = true
      server.objects().forEach(name)
    }
    if (namesAll || ownerReferences || deletionTimestamp) name(object)
  })
}
