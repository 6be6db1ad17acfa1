import * as E from 'fp-ts/lib/Either.js'
import { compareText, extended, setOwn } from '../../core/objects/json/fields.js'
import type { Checker } from '../invariants/checker.js'
import type { Divergence } from './same-end.js'
import type { Happening, Play, Stage } from '../world/stage.js'
import { objectKey } from './results/journal.js'
import type { LoadedScenario } from './load.js'
import type { Holding, ScenarioResult, StepFailure, StepResult } from './results/result.js'
import {
  breachOf,
  endOpening,
  failureOf,
  headingOf,
  openSession,
  playCheckedStep,
  rightsBreach,
  setUp,
  type StepHeading,
  unfiredFaults,
} from './session.js'
import { judgesRights } from './permissions.js'
import { readCollection } from './verbs/reads.js'
import type { Session } from './verbs/verb.js'

/** What happened, or the start of a step. Bodies are whole: hide Secret values before showing one. */
export type Moment = Happening | ({ readonly type: 'step'; readonly atMs: number } & StepHeading)

export interface PlayOptions {
  /** The stage's seed, for the result. */
  readonly seed: number
  readonly observe?: (moment: Moment) => void
  readonly checker?: Checker
  /** Judges the invariants that take a second run, once all else has passed. */
  readonly compareEnds?: (session: Session) => Play<Divergence | undefined>
}

function* holdingOf(session: Session, cluster: string): Play<Holding> {
  const counts: Record<string, number | null> = {}
  const written = [...session.journal.written.values()].sort((left, right) =>
    compareText(left.kind, right.kind),
  )
  for (const { apiVersion, kind, objects } of written) {
    const found = yield* readCollection(extended(session, { cluster }), { apiVersion, kind })
    const held = E.isLeft(found)
      ? undefined
      : found.right.filter(({ metadata }) =>
          objects.has(objectKey(cluster, metadata.namespace, metadata.name)),
        )
    const isShared = written.some((other) => other.kind === kind && other.apiVersion !== apiVersion)
    const label = isShared ? `${apiVersion}/${kind}` : kind
    setOwn(counts, label, held?.length ?? null)
  }
  return { cluster, counts }
}

/** Plays a scenario on a stage, simulated or real, that has its clusters and has not been started. */
export function* playScenario(
  stage: Stage,
  { scenario, file, positions }: LoadedScenario,
  { seed, observe, checker, compareEnds }: PlayOptions,
): Play<ScenarioResult> {
  const session = openSession(stage)
  const stopObserving = observe && stage.observe(observe)
  const steps: StepResult[] = []
  const guarded = <A>(play: Play<A>): Play<A | undefined> => checker?.guard(play) ?? play
  const breach = (): StepFailure | undefined => breachOf(session, checker)
  let failure = (yield* guarded(setUp(session))) ?? breach()
  for (const [index, step] of scenario.steps.entries()) {
    if (failure) break
    const heading = headingOf(step, index + 1, positions?.[index])
    observe?.({ type: 'step', atMs: stage.elapsedMs(), ...heading })
    const played = yield* playCheckedStep(session, checker, step, heading)
    steps.push(played.result)
    failure = played.failure
  }
  endOpening(session)
  const elapsedMs = stage.elapsedMs()
  if (!failure) {
    if (checker) yield* checker.guard(checker.awaitRest())
    failure = (judgesRights(scenario.invariants) ? yield* rightsBreach(session) : undefined) ?? breach()
  }
  if (compareEnds && !failure) {
    const setback = yield* guarded(compareEnds(session))
    failure = setback ? { ...failureOf(session, setback), invariant: setback.invariant } : breach()
  }
  stopObserving?.()
  const holdings: Holding[] = []
  for (const cluster of session.roster.names()) holdings.push(yield* holdingOf(session, cluster))
  const about = { name: scenario.name, ...(file !== undefined && { file }), seed }
  const errors = session.journal.errors()
  const serverWarnings = session.journal.serverWarnings()
  return {
    ...about,
    passed: !failure,
    elapsedMs,
    steps,
    ...(failure && { failure }),
    errors,
    ...(serverWarnings.length > 0 && { serverWarnings }),
    ...(session.notes.length > 0 && { notes: session.notes }),
    unfiredFaults: unfiredFaults(session),
    holdings,
  }
}
