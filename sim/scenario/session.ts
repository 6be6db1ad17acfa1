import { kindsDefinedBy } from './verbs/writes.js'
import { placementCrds } from '../../core/placement/api/crds.js'
import type { Position } from '../../core/objects/codecs.js'
import { extended, valueAt } from '../../core/objects/json/fields.js'
import { NAMESPACE } from '../../core/objects/object.js'
import type { Fuse } from '../faults/fault.js'
import type { Checker } from '../invariants/checker.js'
import { doesNotThrow } from '../invariants/general.js'
import type { Play, Stage } from '../world/stage.js'
import { HAS_PERMISSIONS, bindsAccount, onlyGrants } from './permissions.js'
import { Journal } from './results/journal.js'
import type { StepFailure, StepResult, UnfiredFault } from './results/result.js'
import { framesOf } from './results/stack.js'
import { requireInstance, Roster } from './format/roster.js'
import { type StepOptions } from './format/values.js'
import { durationMs } from '../../core/objects/duration.js'
import { idleLimitOf, neverIdle } from './verbs/eventually.js'
import { installOwnCrds } from './verbs/own-crds.js'
import { type Step, verbNamed, verbs, verbsIn } from './verbs/table.js'
import type { Session, Setback } from './verbs/verb.js'

const SHOWN_WARNINGS = 3

export function openSession(stage: Stage, journal: Journal = new Journal()): Session {
  stage.observe((happening) => journal.record(happening))
  return {
    stage,
    journal,
    roster: new Roster(stage.clusters().map(({ name }) => name)),
    realKinds: new Set(),
    fuses: new Map(),
    notes: [],
  }
}

export function failureOf({ journal, stage }: Session, setback: Setback, step?: StepResult): StepFailure {
  const warnings = journal.logs().filter(({ level }) => level === 'warn')
  const diagnosis = stage.pace?.diagnosis()
  const output = journal.output()
  return {
    ...(step && { step }),
    message: diagnosis ? `${setback.message}: ${diagnosis}` : setback.message,
    differences: setback.differences ?? [],
    ...(setback.strays && { strays: setback.strays }),
    requests: setback.requests ?? journal.relevantRequests(setback.subject),
    warnings: warnings.slice(-SHOWN_WARNINGS),
    ...(output.length > 0 && { output }),
  }
}

/** The invariant that the checker has seen broken, if it has. */
export function breachOf(
  session: Session,
  checker: Checker | undefined,
  step?: StepResult,
): StepFailure | undefined {
  if (!checker?.violation) return undefined
  const { invariant, message, stack: ofCheck } = checker.violation
  const { journal } = session
  const stack =
    invariant === doesNotThrow.name
      ? journal.errors().find((error) => error.stack)?.stack
      : ofCheck && journal.scrubber.scrub(framesOf(ofCheck))
  const failure = failureOf(session, { message: journal.scrubber.scrub(message) }, step)
  return { ...failure, invariant, ...(stack && { stack }) }
}

/** Installs the Placement CRDs on the hub and the controllers' own, starts the controllers and lets them settle. */
export function* setUp(session: Session): Play<StepFailure | undefined> {
  const { stage } = session
  const onHub = { cluster: stage.hub, manager: 'fleetwright', ...session }
  for (const key of placementCrds.flatMap(kindsDefinedBy)) session.realKinds.add(key)
  stage.installPlacementCrds?.()
  let refusal = stage.installPlacementCrds ? undefined : yield* verbs.apply.play(placementCrds, onHub)
  for (const { name } of stage.clusters()) refusal ??= yield* installOwnCrds(session, name)
  // An account's namespace holds the Lease.
  if (stage.lease.namespace !== 'kube-system') {
    const home = { ...NAMESPACE, metadata: { name: stage.lease.namespace } }
    refusal ??= yield* verbs.apply.play(home, onHub)
  }
  if (refusal) return failureOf(session, refusal)
  session.journal.forgetRequests()
  session.awaitsRights = stage.clusters().some(({ serviceAccount }) => serviceAccount)
  const setback = session.awaitsRights ? undefined : yield* startAndSettle(session)
  return setback && failureOf(session, setback)
}

/** Starts the controllers if they still wait for their rights. */
export function endOpening(session: Session): void {
  if (session.awaitsRights) session.stage.start()
  session.awaitsRights = false
}

function* startAndSettle(session: Session): Play<Setback | undefined> {
  session.awaitsRights = false
  session.stage.start()
  const limit = idleLimitOf(session.stage)
  return (yield* session.stage.settle(durationMs(limit))) ? undefined : neverIdle(limit)
}

/** Lets the fleet settle before the first step that is not about the controllers' rights. */
function* openFor(session: Session, step: Step): Play<Setback | undefined> {
  if (!session.awaitsRights || onlyGrants(step)) return undefined
  if (!bindsAccount(step, session.stage.clusters())) return yield* startAndSettle(session)
  endOpening(session)
  return undefined
}

/** Fails if the controllers were refused something that their account still may not do. */
export function* rightsBreach(session: Session): Play<StepFailure | undefined> {
  const missingPermissions = yield* session.stage.missingRights()
  if (missingPermissions.length === 0) return undefined
  const failure = failureOf(session, {
    message: `the controllers lack a permission ${missingPermissions[0]}`,
  })
  return { ...failure, invariant: HAS_PERMISSIONS, missingPermissions }
}

/** A missing permission is the likely cause of any other failure. */
function* withMissingRights(
  session: Session,
  failure: StepFailure | undefined,
): Play<StepFailure | undefined> {
  const missingPermissions = failure ? yield* session.stage.missingRights() : []
  return failure && missingPermissions.length > 0 ? { ...failure, missingPermissions } : failure
}

export const unfiredFaults = ({ fuses }: Session): readonly UnfiredFault[] =>
  [...fuses].flatMap(([step, { summary, fuse }]) => (fuse.fired ? [] : [{ step, summary }]))

export type StepHeading = Omit<StepResult, 'startMs' | 'endMs' | 'outcome' | 'reason'>

export function headingOf(step: Step, number: number, position?: Position): StepHeading {
  const [verb = 'wait'] = verbsIn(step)
  const summary = `${verb} ${verbNamed(verb).summary(valueAt(step, verb))}`
  const { name, cluster, instance } = step as StepOptions
  return {
    number,
    verb,
    summary,
    ...(name && { name }),
    ...(cluster && { cluster }),
    ...(instance !== undefined && { instance }),
    ...(position && { position }),
  }
}

interface PlayedStep {
  readonly result: StepResult
  readonly failure?: StepFailure
}

/** Plays a checked step whose manifests are loaded. */
export function* playStep(session: Session, step: Step, heading: StepHeading): Play<PlayedStep> {
  const { stage, roster } = session
  const [name = 'wait'] = verbsIn(step)
  const [verb, value, options] = [verbNamed(name), valueAt(step, name), step as StepOptions]
  const { cluster = stage.hub, afterRequests, optional } = options
  const unrest = yield* openFor(session, step)
  const startMs = stage.elapsedMs()
  if (afterRequests) yield* stage.afterRequests(afterRequests)
  const keepFuse = (fuse: Fuse): void =>
    void session.fuses.set(heading.number, { summary: heading.summary, fuse })
  const keepNote = (message: string): void => void session.notes.push({ step: heading.number, message })
  const objection =
    unrest?.message ??
    roster.requireKnown(cluster) ??
    requireInstance(options.instance, stage.instances) ??
    verb.admit?.(value, roster, cluster)
  const setback = objection
    ? { message: objection }
    : yield* verb.play(value, extended(extended(options, session), { cluster, keepFuse, keepNote }))
  const timed = extended(heading, { startMs, endMs: stage.elapsedMs() })
  if (!setback) return { result: extended(timed, { outcome: 'passed' } as const) }
  if (optional) return { result: { ...timed, outcome: 'skipped', reason: setback.message } }
  const result = { ...timed, outcome: 'failed' } as const
  return { result, failure: failureOf(session, setback, result) }
}

/** The same, cut short by the first broken invariant. */
export function* playCheckedStep(
  session: Session,
  checker: Checker | undefined,
  step: Step,
  heading: StepHeading,
): Play<PlayedStep> {
  const startMs = session.stage.elapsedMs()
  const play = playStep(session, step, heading)
  const played = yield* checker?.guard(play) ?? play
  if (played && !played.failure) return played
  const result = played?.result ?? {
    ...heading,
    startMs,
    endMs: session.stage.elapsedMs(),
    outcome: 'failed',
  }
  const failure = played?.failure ?? breachOf(session, checker, result)
  return { result, failure: yield* withMissingRights(session, failure) }
}
