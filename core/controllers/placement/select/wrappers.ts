import * as E from 'fp-ts/lib/Either.js'
import type { InvalidManifest } from '../../../objects/errors/snapshots.js'
import { groupBy } from '../../../objects/group-by.js'
import { deepFreeze } from '../../../objects/json/fields.js'
import { groupKind, type Kind, type KubeObject } from '../../../objects/object.js'
import { scopesDefinedBy } from '../../../placement/what-to-select/kinds.js'
import { textsIn, type Unwrapped, unwrapValue } from '../../../placement/what-to-select/wrapped.js'
import { discover } from '../../../programs/client.js'
import {
  all,
  attempt,
  fleet,
  memory,
  parseManifests,
  type Program,
  ProgramFailure,
  requeue,
} from '../../../programs/program.js'
import { UNKNOWN_KIND_RETRY_MS } from '../../../programs/snapshot-store/select.js'

type Opened = E.Either<InvalidManifest, readonly Unwrapped[]>

const createOpened = (): WeakMap<KubeObject, Opened> => new WeakMap()

/** The same objects for as long as the wrapper is the same, so that they are parsed and hashed once. */
export function* openWrapper(wrapper: KubeObject): Program<Opened> {
  const known = yield* memory(createOpened)
  const earlier = known.get(wrapper)
  if (earlier) return earlier
  const values: Opened[] = []
  for (const { key, text } of textsIn(wrapper))
    values.push(unwrapValue(wrapper, key, text === undefined ? text : yield* parseManifests(text)))
  const opened = E.map((each: readonly (readonly Unwrapped[])[]) => deepFreeze(each.flat()))(
    E.sequenceArray(values),
  )
  known.set(wrapper, opened)
  return opened
}

/** Whether the first of these clusters that serves the kind has it namespaced. Undefined is the hub. */
function* askScope(kind: Kind, clusters: readonly (string | undefined)[]): Program<boolean | undefined> {
  const answers = yield* all(
    clusters.map((cluster) => attempt(discover(kind, { cluster, anyVersion: true }))),
  )
  const served = answers.find(E.isRight)
  if (served) return served.right.namespaced
  for (const [index, answer] of answers.entries()) {
    const isLostMember =
      E.isLeft(answer) && answer.left._tag === 'Unreachable' && clusters[index] !== undefined
    if (E.isLeft(answer) && answer.left._tag !== 'UnknownKind' && !isLostMember)
      throw new ProgramFailure(answer.left)
  }
  return undefined
}

/** By `groupKind`, the last answers. */
const createScopes = (): Record<'hub' | 'members', Map<string, boolean | undefined>> => ({
  hub: new Map(),
  members: new Map(),
})

/** The members are asked only if the hub lacks the kind and nothing else tells where its object belongs. */
function* readScope(kind: Kind, isOpen: boolean, live: boolean): Program<boolean | undefined> {
  const { hub, members } = yield* memory(createScopes)
  const key = groupKind(kind)
  if (live || !hub.has(key) || (isOpen && (hub.get(key) ?? members.get(key)) === undefined))
    hub.set(key, yield* askScope(kind, [undefined]))
  if (hub.get(key) !== undefined || !isOpen) return hub.get(key)
  if (members.get(key) === undefined)
    members.set(
      key,
      yield* askScope(
        kind,
        (yield* fleet()).members.map(({ name }) => name),
      ),
    )
  if (members.get(key) === undefined) yield* requeue(UNKNOWN_KIND_RETRY_MS)
  return members.get(key)
}

/** By wrapper, its manifests as objects. A kind that no cluster has is taken as written, within a Placement's namespace. */
export function* readUnwrapped(
  wrappers: readonly KubeObject[],
  namespace: string | undefined,
  live: boolean,
): Program<E.Either<InvalidManifest, ReadonlyMap<KubeObject, readonly KubeObject[]>>> {
  const opened = E.sequenceArray(yield* all(wrappers.map(openWrapper)))
  if (E.isLeft(opened)) return opened
  const manifests = opened.right.flat()
  const scopes: Map<string, boolean | undefined> = scopesDefinedBy(
    manifests.map(({ clusterWide }) => clusterWide),
  )
  const unknown = [...groupBy(manifests, ({ namespaced }) => groupKind(namespaced))].filter(
    ([key]) => !scopes.has(key),
  )
  const learnt = yield* all(
    unknown.map(([, ofKind]) => {
      const isOpen = namespace === undefined && ofKind.some(({ namesNamespace }) => !namesNamespace)
      return readScope((ofKind[0] as Unwrapped).namespaced, isOpen, live)
    }),
  )
  unknown.forEach(([key], index) => scopes.set(key, learnt[index]))
  const placed = ({ namespaced, clusterWide, namesNamespace }: Unwrapped): KubeObject =>
    (scopes.get(groupKind(namespaced)) ?? (namesNamespace || namespace !== undefined))
      ? namespaced
      : clusterWide
  return E.right(new Map(wrappers.map((wrapper, index) => [wrapper, opened.right[index]?.map(placed) ?? []])))
}
