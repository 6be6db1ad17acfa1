import * as E from 'fp-ts/lib/Either.js'
import { describeRef } from '../../objects/object.js'
import { apply, discover, remove } from '../../programs/client.js'
import { all, attempt, type Program } from '../../programs/program.js'
import type { RequestError } from '../../objects/errors/request.js'
import { type Change, stageOf, subjectOf } from '../../sync/changes.js'
import { type Copy, createBody, updateBody } from '../../sync/copy.js'
import { editFingerprint, isDifferent } from '../../sync/difference.js'
import { FIELD_MANAGER, ownerOf } from '../../sync/marks.js'
import type { Decision } from './claims.js'
import { ensureNamespace } from './namespaces.js'
import { type Outcome, problemOf, unconfirmedDelete } from './outcome.js'
import { failedRequest, isPassing, type Problem, UNREACHABLE } from './problems.js'
import type { Retries } from './retries.js'

/** One member's writes in one pass. */
interface Writer {
  readonly cluster: string
  readonly retries: Retries
  /** Namespaces that were looked for, with the error of those that are still missing. */
  readonly namespaces: Map<string, RequestError | undefined>
}

/** New content or a new object is a new request, which need not wait for the last one's backoff. */
const requestKey = (cluster: string, { type, identity, copy, observed }: Change): string =>
  JSON.stringify([cluster, type, identity, copy?.digest, observed?.metadata.uid])

const writeKey = (cluster: string, { digest }: Copy): string => `${cluster}\n${digest}`

/** A server ignores the namespace of a cluster-scoped object, so the write would reach beyond it. */
function* scopeProblem(cluster: string, { content }: Copy): Program<Problem | undefined> {
  if (!content.metadata.namespace || (yield* discover(content, { cluster })).namespaced) return undefined
  const message = `${describeRef(content)} has a namespace, but its kind is cluster-scoped on this member`
  return { state: 'Failed', reason: 'OutOfScope', message }
}

/** Gives what is left to wait for: a deleted object may linger behind a finalizer. */
function* send({ cluster, retries }: Writer, change: Change): Program<Problem | undefined> {
  if (change.type === 'delete') {
    const { resourceVersion } = change.observed.metadata
    return (yield* remove(change.observed, { cluster, resourceVersion })) ? problemOf(change) : undefined
  }
  if (change.type !== 'create' && change.type !== 'update') return problemOf(change)
  const body = change.type === 'create' ? createBody(change.copy) : updateBody(change.copy, change.observed)
  const { copy, observed } = change
  const futileOn = retries.recallFutile(writeKey(cluster, copy))
  if (observed && futileOn !== undefined && futileOn === editFingerprint(observed)) return undefined
  const outOfScope = observed?.metadata.namespace ? undefined : yield* scopeProblem(cluster, copy)
  if (outOfScope) return retries.failed(requestKey(cluster, change), outOfScope, false)
  const stored = yield* apply(body, { cluster, fieldManager: FIELD_MANAGER })
  // A webhook can make a copy look edited for ever, and writing it again would give the same.
  if (isDifferent(copy, stored) || ownerOf(stored) !== ownerOf(body))
    retries.markFutile(writeKey(cluster, copy), editFingerprint(stored))
  return undefined
}

const namespaceNeededBy = (change: Change): string | undefined =>
  change.type === 'create' ? change.copy.content.metadata.namespace : undefined

function* make(writer: Writer, change: Change): Program<Problem | undefined> {
  const missing = writer.namespaces.get(namespaceNeededBy(change) ?? '')
  const result = missing ? E.left(missing) : yield* attempt(send(writer, change))
  if (E.isRight(result)) return result.right
  if (result.left._tag === 'Unreachable') return UNREACHABLE
  const problem = failedRequest('WriteRefused', result.left, missing ? undefined : subjectOf(change))
  return writer.retries.failed(requestKey(writer.cluster, change), problem, isPassing(result.left))
}

function* makeStage(writer: Writer, changes: readonly Change[]): Program<Problem[]> {
  const { cluster, retries, namespaces } = writer
  const waiting = changes.map((change) => retries.waiting(requestKey(cluster, change)))
  const due = changes.filter((_, index) => waiting[index] === undefined)
  const unseen = [...new Set(due.flatMap((change) => namespaceNeededBy(change) ?? []))].filter(
    (name) => !namespaces.has(name),
  )
  const errors = yield* all(unseen.map((name) => ensureNamespace(cluster, name)))
  unseen.forEach((name, index) => namespaces.set(name, errors[index]))
  const made = (yield* all(due.map((change) => make(writer, change)))).values()
  // In the order of the changes, so that the status names the same object on every pass.
  return waiting.map((problem) => problem ?? made.next().value).filter((problem) => problem !== undefined)
}

function stagesOf(changes: readonly Change[]): Iterable<Change[]> {
  const stages = new Map<number, Change[]>()
  for (const change of changes) {
    const stage = stages.get(stageOf(change))
    if (stage) stage.push(change)
    else stages.set(stageOf(change), [change])
  }
  return stages.values()
}

/** Makes a member's changes. One that fails holds up no other. */
export function* writeChanges(observation: Decision, retries: Retries): Program<Outcome> {
  const { goal, changes, unconfirmed, unknown } = observation
  const cluster = goal.member.name
  if (unknown !== undefined)
    for (const copy of goal.wanted.copies.values()) retries.recallFutile(writeKey(cluster, copy))
  if (unknown === 'unreachable') return { observation, problems: [UNREACHABLE] }
  if (unknown !== undefined) {
    const problem = retries.failed(
      JSON.stringify([cluster]),
      failedRequest('ReadFailed', unknown),
      isPassing(unknown),
    )
    return { observation, problems: [problem] }
  }
  const writer: Writer = { cluster, retries, namespaces: new Map() }
  let problems = [...unconfirmed].map(unconfirmedDelete)
  for (const stage of stagesOf(changes.filter((change) => !unconfirmed.has(change)))) {
    problems = problems.concat(yield* makeStage(writer, stage))
    if (problems.includes(UNREACHABLE)) break
  }
  return { observation, problems }
}
