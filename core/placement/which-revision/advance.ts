import { durationMs } from '../../objects/duration.js'
import type { Member } from '../../objects/fleet.js'
import { groupBy } from '../../objects/group-by.js'
import { compareText, own } from '../../objects/json/fields.js'
import { formatTimeRoundedUp, nextMomentMs } from '../../objects/text/time.js'
import { countMembers, fitMessage, NOTE_BYTES } from '../api/messages.js'
import type { Progress, RolloutSpec } from '../api/rollout.js'
import type { Health } from './health.js'
import { lastingPartOf, passedBy, rolledBackIfAsked, turnsIn, withTurns } from './progress.js'
import { concurrencyOf, type Stage } from './stages.js'

const DEFAULT_DEADLINE = '15m'

/** What one pass has found. */
interface Round {
  readonly spec: RolloutSpec
  readonly stages: readonly Stage[]
  /** On the revision that the member was given before this pass. */
  readonly healthOf: (member: string) => Health
  readonly suspended: ReadonlySet<string>
  readonly nowMs: number
}

const timeOf = ({ nowMs }: Round): string => formatTimeRoundedUp(nowMs)

const endMsOf = (since: string, wait = '0s'): number => Date.parse(since) + durationMs(wait)

const standing = (
  progress: Progress,
  state: Progress['state'],
  stage?: Stage,
  message?: string,
): Progress => ({
  ...lastingPartOf(progress),
  revision: progress.revision,
  state,
  ...(stage?.name && { stage: stage.name }),
  ...(message && { message: fitMessage(message, NOTE_BYTES) }),
})

/** Runs the deadline of each member that has the revision and is not available. A suspended one has none. */
function waitingFor(lagging: readonly Member[], stage: Stage, progress: Progress, round: Round): Progress {
  const { spec, healthOf, suspended, nowMs } = round
  const { deadline = DEFAULT_DEADLINE } = spec
  const turns = turnsIn(progress)
  const running = new Map(
    progress.unavailable?.flatMap(({ since, members }) => members.map((x) => [x, since])),
  )
  const clocks = new Map<string, string>()
  for (const { name } of lagging) {
    if (turns.get(name) !== progress.revision || suspended.has(name)) continue
    const health = healthOf(name)
    const since = running.get(name) ?? (health.state === 'unavailable' ? timeOf(round) : undefined)
    if (since === undefined) continue
    if (health.state === 'unavailable' && nowMs >= endMsOf(since, deadline)) {
      const message = `${health.why}, so ${name} was not available within ${deadline}`
      return rolledBackIfAsked(spec, standing(progress, 'Halted', stage, message), round.stages)
    }
    clocks.set(name, since)
  }
  const unavailable = [...groupBy(clocks.keys(), (name) => clocks.get(name) as string)]
    .map(([since, members]) => ({ since, members }))
    .sort((left, right) => compareText(left.since, right.since))
  const isPaused = lagging.every(({ name }) => suspended.has(name))
  const message = `waits for ${countMembers(lagging.length)}${isPaused ? ' to be resumed' : ''}`
  return { ...standing(progress, 'Progressing', stage, message), ...(clocks.size > 0 && { unavailable }) }
}

/** A member that is broken already goes first, since the revision may be its fix, and a silent one last. */
function nextInTurn(lagging: readonly Member[], stage: Stage, progress: Progress, round: Round): Member[] {
  const turns = turnsIn(progress)
  const waiting = lagging.filter(({ name }) => turns.get(name) !== progress.revision)
  const rankOf = ({ name, reachable }: Member): number =>
    reachable ? Number(round.healthOf(name).state === 'available') : 2
  return waiting
    .filter(({ name }) => !round.suspended.has(name))
    .sort((left, right) => rankOf(left) - rankOf(right))
    .slice(0, Math.max(0, concurrencyOf(stage) - (lagging.length - waiting.length)))
}

function laggingIn({ members }: Stage, progress: Progress, { healthOf }: Round): Member[] {
  const turns = turnsIn(progress)
  return members.filter(
    ({ name }) => turns.get(name) !== progress.revision || healthOf(name).state !== 'available',
  )
}

/** Where the revision stands in a stage that it has not passed. Undefined if it passes now. */
function standingIn(
  stage: Stage,
  before: Stage | undefined,
  progress: Progress,
  round: Round,
): Progress | undefined {
  const { revision, state } = progress
  if (stage.approval && own(round.spec.approved, stage.name) !== revision) {
    const message = `set spec.rollout.approved.${stage.name} to ${revision}`
    return standing(progress, 'AwaitingApproval', stage, message)
  }
  const hasStarted = (progress.stage ?? '') === stage.name && state !== 'AwaitingApproval'
  // The stage before may have broken while the approval was awaited.
  const broken = before && !hasStarted ? laggingIn(before, progress, round) : []
  if (before && broken.length > 0) return waitingFor(broken, before, progress, round)

  const lagging = laggingIn(stage, progress, round)
  const turns = turnsIn(progress)
  const isInDoubt = ({ name }: Member): boolean =>
    turns.get(name) === revision && round.healthOf(name).state === 'unknown'
  // A read that fails in passing neither ends a soak nor starts it again.
  if (hasStarted && state === 'Soaking' && lagging.length > 0 && lagging.every(isInDoubt)) return progress
  if (lagging.length > 0) {
    const next = waitingFor(lagging, stage, progress, round)
    if (next.state !== 'Progressing') return next
    for (const { name } of nextInTurn(lagging, stage, progress, round)) turns.set(name, revision)
    return withTurns(next, turns)
  }
  if (stage.members.length === 0 || durationMs(stage.soak ?? '0s') === 0) return undefined
  const soakingSince = (hasStarted && progress.soakingSince) || timeOf(round)
  if (round.nowMs >= endMsOf(soakingSince, stage.soak)) return undefined
  return { ...standing(progress, 'Soaking', stage, `soaks for ${stage.soak}`), soakingSince }
}

function withPassed(progress: Progress, { name }: Stage, stages: readonly Stage[]): Progress {
  const others = progress.passed?.filter((x) => x.name !== name && stages.some((y) => y.name === x.name))
  return { ...progress, passed: [...(others ?? []), { name, revision: progress.revision }] }
}

/** Takes a revision as far through the stages as its members' health, the soaks and the approvals allow. */
export function advanceRollout(stored: Progress, round: Round): Progress {
  const { stages } = round
  const { revision, state, completeRevision } = stored
  if (state === 'Complete' || state === 'Halted' || state === 'RolledBack') return stored
  if (completeRevision === revision) {
    // A pin has skipped the stages, and has no deadline.
    const lagging = stages.flatMap((stage) => laggingIn(stage, stored, round))
    const message = `is pinned, and waits for ${countMembers(lagging.length)}`
    if (lagging.length > 0) return standing(stored, 'Progressing', undefined, message)
  }
  let progress = stored
  let before: Stage | undefined
  for (const stage of stages) {
    if (passedBy(progress, stage) !== revision) {
      const held = standingIn(stage, before, progress, round)
      if (held) return held
      progress = withPassed(progress, stage, stages)
    }
    if (stage.members.length > 0) before = stage
  }
  return standing({ ...progress, passed: undefined, completeRevision: revision }, 'Complete')
}

/** When time alone could next change the progress; Infinity if it cannot. */
export function progressExpiryMs(spec: RolloutSpec, progress: Progress, nowMs: number): number {
  const { stage, soakingSince, unavailable = [] } = progress
  const soak = spec.stages?.find(({ name }) => name === stage)?.soak
  const moments = [
    ...(soakingSince === undefined ? [] : [endMsOf(soakingSince, soak)]),
    ...unavailable.map(({ since }) => endMsOf(since, spec.deadline ?? DEFAULT_DEADLINE)),
  ]
  return nextMomentMs(moments, nowMs)
}
