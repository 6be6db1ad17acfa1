import * as E from 'fp-ts/lib/Either.js'
import { renderError } from '../../objects/errors/render.js'
import { type Kind, kindKey, type KubeObject, type Reference } from '../../objects/object.js'
import { find } from '../client.js'
import { all, attempt, fleet, type Program, ProgramFailure, routing } from '../program.js'
import type { RequestError } from '../../objects/errors/request.js'
import type { CreateRefusal, RoutingError } from '../../objects/errors/routing.js'
import { mergeReads, type RoutedRead } from '../../routing/reads.js'
import { clustersServing, type RoutingTable } from '../../routing/table.js'

/** A read of every cluster that serves a kind. */
export interface RoutedList<A extends KubeObject = KubeObject> extends RoutedRead {
  readonly found: readonly { readonly cluster: string; readonly object: A }[]
  /** Why each unanswered cluster did not answer. */
  readonly failures: readonly RequestError[]
}

/** One call of the routed client. */
export interface Errand {
  /** For errors: `create Machine lab/m1`. */
  readonly request: string
  readonly table: RoutingTable
  readonly serving: readonly string[]
}

export function unroutable({ request, table }: Errand, cause: RoutingError | CreateRefusal): ProgramFailure {
  const why = { reason: cause._tag, message: renderError(cause) }
  return new ProgramFailure({ _tag: 'Unroutable', cluster: table.home, request, status: 0, ...why })
}

function* hubOnly(kind: Kind): Program<RoutingTable> {
  const routes = { isServedAtHome: true, remotes: [], router: undefined }
  return { home: (yield* fleet()).hub, kinds: new Map([[kindKey(kind), routes]]) }
}

/** Fails for a kind that the table lacks, unless the caller has named a cluster. */
export function* openErrand(request: string, kind: Kind, named?: string): Program<Errand> {
  const table = (yield* routing()) ?? (yield* hubOnly(kind))
  const errand = { request, table, serving: clustersServing(table, kind) }
  if (errand.serving.length > 0 || named !== undefined) return errand
  throw unroutable(errand, { _tag: 'UnconfiguredKind', kind: kindKey(kind) })
}

export function* survey<A extends KubeObject>(
  clusters: readonly string[],
  read: (cluster: string) => Program<readonly A[]>,
): Program<RoutedList<A>> {
  const failures: RequestError[] = []
  const results = yield* all(clusters.map((cluster) => attempt(read(cluster))))
  const answers = clusters.map((cluster, index) => {
    const result = results[index] as E.Either<RequestError, readonly A[]>
    if (E.isRight(result)) return { cluster, objects: result.right }
    // The server did answer: without the kind's definition it holds no such objects.
    if (result.left._tag === 'UnknownKind') return { cluster, objects: [] }
    failures.push(result.left)
    return { cluster, objects: 'unknown' as const }
  })
  const merged = mergeReads(answers)
  return { ...merged, found: merged.found as RoutedList<A>['found'], failures }
}

function* asList<A>(read: Program<A | undefined>): Program<A[]> {
  const object = yield* read
  return object ? [object] : []
}

export function surveyName<A extends KubeObject>(
  clusters: readonly string[],
  reference: Reference,
  live: boolean | undefined,
): Program<RoutedList<A>> {
  return survey(clusters, (cluster) => asList(find<A>(reference, { cluster, live })))
}

/** The unanswered clusters that are in the fleet. One that has yet to join must not hold up the rest. */
export function* silentMembers({ unanswered }: RoutedRead): Program<readonly string[]> {
  if (unanswered.length === 0) return unanswered
  const { hub, members } = yield* fleet()
  return unanswered.filter((cluster) => cluster === hub || members.some(({ name }) => name === cluster))
}
