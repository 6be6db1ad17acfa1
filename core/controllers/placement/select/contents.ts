import * as E from 'fp-ts/lib/Either.js'
import { DEFINITION } from '../../../objects/definition.js'
import { groupBy } from '../../../objects/group-by.js'
import { groupKind, type Kind, type KubeObject } from '../../../objects/object.js'
import {
  contentKindsAmong,
  mayHoldContents,
  usersObjects,
} from '../../../placement/what-to-select/contents.js'
import { hiddenKind, lagsBehind } from '../../../placement/what-to-select/kinds.js'
import { discoverEveryKind, list } from '../../../programs/client.js'
import {
  all,
  attempt,
  fleet,
  follow,
  memory,
  type Program,
  ProgramFailure,
  requeue,
} from '../../../programs/program.js'
import type { ServedKinds } from '../../../programs/wire.js'

const API_SERVICE: Kind = { apiVersion: 'apiregistration.k8s.io/v1', kind: 'APIService' }
/** Beyond this many namespaces, a server is asked once for all of a kind. */
const FEW_NAMESPACES = 4

/** The hub's last whole answer, and the CRDs and APIServices that it had then. */
const createLastDiscovery = (): { served?: ServedKinds; registered?: readonly KubeObject[] } => ({})

/** A kind comes and goes with its CRD or APIService, so discovery is asked only when one of them has changed. */
function* readServed(live: boolean): Program<ServedKinds> {
  if (live) return yield* discoverEveryKind()
  yield* follow(DEFINITION, API_SERVICE)
  const [definitions = [], services = []] = yield* all([list(DEFINITION), list(API_SERVICE)])
  const registered = [...definitions, ...services]
  const last = yield* memory(createLastDiscovery)
  const isSame =
    last.registered?.length === registered.length && last.registered.every((x, i) => x === registered[i])
  if (last.served && isSame) return last.served
  const served = yield* discoverEveryKind()
  const isWhole = !served.unanswered.some(mayHoldContents) && !lagsBehind(definitions, served.kinds)
  if (!isWhole) yield* requeue('backoff')
  Object.assign(last, { served: isWhole ? served : undefined, registered })
  return served
}

/** Undefined if the hub does not serve the kind after all. */
function* listIn(
  namespaces: readonly string[],
  kind: Kind,
  live: boolean,
): Program<KubeObject[] | undefined> {
  if (!live) yield* follow(...namespaces.map((namespace) => ({ ...kind, namespace })))
  const scopes = live && namespaces.length > FEW_NAMESPACES ? [undefined] : namespaces
  const lists = yield* attempt(all(scopes.map((namespace) => list(kind, { namespace, live }))))
  if (E.isRight(lists)) return lists.right.flat()
  if (lists.left._tag !== 'UnknownKind') throw new ProgramFailure(lists.left)
  ;(yield* memory(createLastDiscovery)).served = undefined
  yield* requeue('backoff')
  return undefined
}

interface Contents {
  readonly byNamespace: ReadonlyMap<string, readonly KubeObject[]>
  /** The API groups that did not say what they serve. No copy is of one of them. */
  readonly unanswered: readonly string[]
}

/** What users have put in these namespaces. It fails if it cannot see one of the `placed` kinds. */
export function* readContents(
  namespaces: readonly string[],
  placed: readonly Kind[],
  live: boolean,
): Program<Contents> {
  if (namespaces.length === 0) return { byNamespace: new Map(), unanswered: [] }
  const served = yield* readServed(live)
  const kinds = contentKindsAmong(served.kinds)
  const lists = yield* all(kinds.map((kind) => listIn(namespaces, kind, live)))
  const seen = new Set(served.kinds.map(groupKind))
  for (const [index, kind] of kinds.entries()) if (!lists[index]) seen.delete(groupKind(kind))
  const unlisted = placed.filter((kind) => !seen.has(groupKind(kind)))
  const definitions = unlisted.length > 0 ? yield* list(DEFINITION, { live }) : []
  const hidden = hiddenKind(unlisted, definitions, served.unanswered)
  if (hidden && !live) return yield* readContents(namespaces, placed, true)
  if (hidden) {
    const message = `the hub defines ${hidden.kind} in ${hidden.apiVersion}, and does not serve it now`
    const failure = { cluster: (yield* fleet()).hub, request: 'list the contents of a namespace', message }
    throw new ProgramFailure({ _tag: 'UnknownKind', status: 404, reason: 'UnknownKind', ...failure })
  }
  const found = groupBy(
    lists.flatMap((objects) => objects ?? []),
    ({ metadata }) => metadata.namespace,
  )
  return {
    byNamespace: new Map(namespaces.map((name) => [name, usersObjects(found.get(name) ?? [])])),
    unanswered: served.unanswered.filter(mayHoldContents),
  }
}
