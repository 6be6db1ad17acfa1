import * as E from 'fp-ts/lib/Either.js'
import { backoffMs } from '../../objects/backoff.js'
import type { RequestError } from '../../objects/errors/request.js'
import { describeRef, identityOf, type KubeObject } from '../../objects/object.js'
import type { Copy } from '../../sync/copy.js'
import { type DriftCheck, editFingerprint, isDifferent, lostFields } from '../../sync/difference.js'
import { ownerOf } from '../../sync/marks.js'
import { awaitsAdoptionPatch } from '../../sync/takeover/adoption.js'
import { beingDeleted, failedRequest, inProgress, type MemberProblem, UNREACHABLE } from '../api/problems.js'
import type { Goal } from '../what-to-hold/intent.js'
import type { MemberDecision } from '../what-to-write/decide.js'
import { type MemberWrite, placesCopy } from '../what-to-write/member-write.js'
import type { Unread } from '../what-to-write/reading.js'
import { replacementKey } from '../what-to-write/replacement.js'
import { contestsIn, isHeldBack, type Repairs, repairsAfter, repairsOnRecord } from './contests.js'

const FIRST_PASSING_DELAY_MS = 200
const FIRST_REFUSED_DELAY_MS = 1000
const MAX_DELAY_MS = 60_000
const MAX_ASKED_MS = 300_000
/** About 13 s of retries: enough for a CRD to be served, or a server to restart. */
const PASSING_ATTEMPTS = 6

/** A write that is told to wait longer is left to a later pass, so that it holds up no other. */
export const PATIENCE_MS = 1000

export const RETRYING = 'Retrying'

/** A request that has failed. */
interface Retry {
  readonly failures: number
  readonly atMs: number
  readonly passing: boolean
  readonly problem: MemberProblem
}

/**
 * What earlier passes learnt about one member's requests. A placement runs on every event, so its own
 * backoff would not keep a refused write from being sent each time.
 */
export interface Attempts {
  readonly retries: ReadonlyMap<string, Retry>
  /** By digest, the state in which a write left its object looking edited, as a webhook can. */
  readonly futile: ReadonlyMap<string, string>
  /** The updates that were refused, where the member would accept a new object. */
  readonly replaceable: ReadonlySet<string>
  readonly repairs: Repairs
}

export const NO_ATTEMPTS: Attempts = {
  retries: new Map(),
  futile: new Map(),
  replaceable: new Set(),
  repairs: new Map(),
}

/** Why a write did not happen. */
export interface WriteFailure {
  readonly problem: MemberProblem
  readonly passing: boolean
  readonly retryAfterMs?: number
  /** The copy has to be deleted first. */
  readonly replaceable?: boolean
}

/** The object as a write left it, or nothing once it is gone. */
export type WriteResult = E.Either<WriteFailure, KubeObject | undefined>

/** Whether the same request may well succeed in a moment, or once the object has been read again. */
const isPassing = ({ _tag, message }: RequestError): boolean =>
  _tag !== 'Refused' || /metadata\.uid|because it is being terminated/.test(message)

export const refusalOf = (error: RequestError, object?: KubeObject): WriteFailure => ({
  problem: error._tag === 'Unreachable' ? UNREACHABLE : failedRequest('WriteRefused', error, object),
  passing: isPassing(error),
  retryAfterMs: error.retryAfterMs,
})

/** One member after a pass. */
export interface MemberOutcome {
  readonly decision: MemberDecision
  readonly problems: readonly MemberProblem[]
  /** What the next pass starts from. A request that is no longer wanted drops out. */
  readonly attempts: Attempts
  /** The writes that were made, and changed something. */
  readonly made: readonly MemberWrite[]
  /** By identity, the objects as the writes left them. */
  readonly written?: ReadonlyMap<string, KubeObject>
}

/** New content or a new object is a new request, which need not wait for the last one's backoff. */
const requestKey = ({ type, identity, copy, observed }: MemberWrite): string =>
  JSON.stringify([type, identity, copy?.digest, observed?.metadata.uid])

/** Whether the write failed, in this pass or in an earlier one whose retry is not yet due. */
export const hasFailed = ({ attempts }: MemberOutcome, write: MemberWrite): boolean =>
  attempts.retries.has(requestKey(write))

const READ_KEY = 'read'

/** An edit of a default that was left out takes no field from us, and shows only as a wanted field that is lost. */
const stateOf = (copy: Copy, object: KubeObject): string =>
  JSON.stringify([editFingerprint(object), lostFields(copy, object).map(({ path }) => path)])

function isFutile({ copy, observed }: MemberWrite, { futile }: Attempts): boolean {
  return (
    !!copy && !!observed && futile.has(copy.digest) && futile.get(copy.digest) === stateOf(copy, observed)
  )
}

/** The writes that are not waiting for a retry, held back in a fight, or known to change nothing. */
export function dueWrites(
  { writes }: MemberDecision,
  earlier: Attempts,
  nowMs: number,
): readonly MemberWrite[] {
  if (earlier === NO_ATTEMPTS) return writes
  return writes.filter(
    (write) =>
      (earlier.retries.get(requestKey(write))?.atMs ?? 0) <= nowMs &&
      !isFutile(write, earlier) &&
      !isHeldBack(write, earlier.repairs, nowMs),
  )
}

/** What a member's first pass starts from, such as after a restart. */
export function firstAttempts({ previous }: Goal, nowMs: number): Attempts {
  const repairs = repairsOnRecord(previous, nowMs)
  return repairs ? { ...NO_ATTEMPTS, repairs } : NO_ATTEMPTS
}

/** A passing failure counts as progress until it has lasted. */
function retryAfter(
  earlier: Retry | undefined,
  { problem: cause, passing, retryAfterMs }: WriteFailure,
  nowMs: number,
): Retry {
  const failures = (earlier?.failures ?? 0) + 1
  const delayMs = backoffMs(failures, passing ? FIRST_PASSING_DELAY_MS : FIRST_REFUSED_DELAY_MS, MAX_DELAY_MS)
  const problem = passing && failures <= PASSING_ATTEMPTS ? inProgress(RETRYING, cause.message) : cause
  // The server's wait runs from its answer, which came later than the pass began.
  const askedMs = retryAfterMs ? retryAfterMs + PATIENCE_MS : 0
  return { failures, atMs: nowMs + Math.max(delayMs, Math.min(askedMs, MAX_ASKED_MS)), passing, problem }
}

function afterFailedRead(
  decision: MemberDecision,
  unread: Unread,
  earlier: Attempts,
  nowMs: number,
): MemberOutcome {
  if (unread === 'unreachable')
    return {
      decision,
      problems: [UNREACHABLE],
      made: [],
      attempts: { ...earlier, retries: NO_ATTEMPTS.retries },
    }
  const failure = { problem: failedRequest('ReadFailed', unread), passing: isPassing(unread) }
  const retry = retryAfter(earlier.retries.get(READ_KEY), failure, nowMs)
  return {
    decision,
    problems: [retry.problem],
    made: [],
    attempts: { ...earlier, retries: new Map([[READ_KEY, retry]]) },
  }
}

/** A replacement that waits for the hub stays one, or the refused update would be sent again at once. */
const postponedReplacements = ({ goal, obstacles }: MemberDecision, { replaceable }: Attempts): string[] =>
  obstacles.flatMap(({ object }) => {
    const copy = goal.wanted.copies.get(identityOf(object))
    const key = copy && replacementKey(copy, object)
    return key && replaceable.has(key) ? key : []
  })

/** What became of a member's writes. One without a result was not due, or was not reached. */
export function outcomeOf(
  decision: MemberDecision,
  results: ReadonlyMap<MemberWrite, WriteResult>,
  earlier: Attempts,
  nowMs: number,
  drifted?: DriftCheck,
): MemberOutcome {
  if (decision.unread) return afterFailedRead(decision, decision.unread, earlier, nowMs)
  const problems = decision.obstacles.map(({ problem }) => problem)
  if (decision.writes.length === 0 && earlier === NO_ATTEMPTS)
    return { decision, problems, made: [], attempts: NO_ATTEMPTS }
  const retries: [string, Retry][] = []
  const futile: [string, string][] = []
  const replaceable = postponedReplacements(decision, earlier)
  const made: MemberWrite[] = []
  const written = new Map<string, KubeObject>()
  for (const write of decision.writes) {
    const { type, copy, object, observed } = write
    const result = results.get(write)
    const state = copy && earlier.futile.get(copy.digest)
    if (copy && state !== undefined) futile.push([copy.digest, state])
    if (result && E.isRight(result)) {
      const stored = result.right
      if (stored) written.set(write.identity, stored)
      if (stored && type === 'delete') problems.push(beingDeleted(stored))
      const isUnfinished = stored && placesCopy(write) && awaitsAdoptionPatch(stored)
      if (isUnfinished) problems.push(inProgress(RETRYING, `${describeRef(stored)} is being adopted`))
      const isInVain =
        !isUnfinished &&
        stored &&
        copy &&
        placesCopy(write) &&
        (isDifferent(copy, stored, drifted) || ownerOf(stored) !== ownerOf(object))
      if (isInVain) futile.push([copy.digest, stateOf(copy, stored)])
      const isHandedOver =
        stored && observed && new Set([observed, stored].map(ownerOf).filter(Boolean)).size > 1
      if (stored && (!isInVain || isHandedOver || !observed)) made.push(write)
    } else if (result?.left.problem === UNREACHABLE) problems.push(UNREACHABLE)
    else {
      if (copy && observed && (type === 'delete' || result?.left.replaceable))
        replaceable.push(replacementKey(copy, observed))
      const last = earlier.retries.get(requestKey(write))
      const retry = result ? retryAfter(last, result.left, nowMs) : last
      if (retry === undefined || retry.atMs <= nowMs) continue
      retries.push([requestKey(write), retry])
      problems.push(retry.problem)
    }
  }
  const toMake = decision.writes.filter((write) => !isFutile(write, earlier))
  const repairs = repairsAfter(earlier.repairs, toMake, made, nowMs)
  if (retries.length + futile.length + replaceable.length + repairs.size === 0)
    return { decision, problems, made, written, attempts: NO_ATTEMPTS }
  return {
    decision,
    problems: [...contestsIn(repairs), ...problems],
    made,
    written,
    attempts: {
      retries: new Map(retries),
      futile: new Map(futile),
      replaceable: new Set(replaceable),
      repairs,
    },
  }
}
