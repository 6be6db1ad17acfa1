import * as E from 'fp-ts/lib/Either.js'
import type { CreateRefusal } from '../objects/errors/routing.js'
import { groupBy } from '../objects/group-by.js'
import { compareText } from '../objects/json/fields.js'
import { describeRef, identityOf, type KubeObject, type ObjectRef, refOf } from '../objects/object.js'

interface ClusterAnswer {
  readonly cluster: string
  readonly objects: readonly KubeObject[] | 'unknown'
}

/** What the clusters that serve a kind said together. */
export interface RoutedRead {
  readonly found: readonly { readonly cluster: string; readonly object: KubeObject }[]
  /** Clusters that did not answer, and so may hold more. */
  readonly unanswered: readonly string[]
  /** Names that exist in more than one cluster. */
  readonly duplicates: readonly { readonly ref: ObjectRef; readonly clusters: readonly string[] }[]
}

/** Joins the clusters' answers to one read. The result does not depend on who answered first. */
export function mergeReads(answers: readonly ClusterAnswer[]): RoutedRead {
  const ordered = answers.toSorted((left, right) => compareText(left.cluster, right.cluster))
  const found = ordered.flatMap(({ cluster, objects }) =>
    objects === 'unknown' ? [] : objects.map((object) => ({ cluster, object })),
  )
  const duplicates = [...groupBy(found, ({ object }) => identityOf(object)).values()].flatMap((copies) => {
    const clusters = [...new Set(copies.map(({ cluster }) => cluster))]
    return copies[0] && clusters.length > 1 ? { ref: refOf(copies[0].object), clusters } : []
  })
  return {
    found,
    unanswered: ordered.filter(({ objects }) => objects === 'unknown').map(({ cluster }) => cluster),
    duplicates,
  }
}

/** Lets a create in `cluster` go ahead only if the read shows that no other cluster has the name. */
export function checkCreate(
  read: RoutedRead,
  cluster: string,
  object: KubeObject,
): E.Either<CreateRefusal, string> {
  // The server picks the name of an object that has only `generateName`.
  if (!object.metadata.name) return E.right(cluster)
  const identity = identityOf(object)
  const holders = read.found
    .filter((entry) => entry.cluster !== cluster && identityOf(entry.object) === identity)
    .map((entry) => entry.cluster)
  if (holders.length > 0) return E.left({ _tag: 'NameTaken', object: describeRef(object), clusters: holders })
  const silent = read.unanswered.filter((name) => name !== cluster)
  return silent.length > 0
    ? E.left({ _tag: 'NameUnverified', object: describeRef(object), clusters: silent })
    : E.right(cluster)
}
