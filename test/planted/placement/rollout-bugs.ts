import type { RecordedBug } from '../harness.js'

const REVISION = 'core/placement/which-revision'
const ADVANCE = `${REVISION}/advance.ts`
const CLOSED = 'core/placement/how-many-replicas/closed-members.ts'
const PICKS = 'core/placement/which-members/picks.ts'

const bug = (name: string, invariants: string[], file: string, from: string, to: string) => ({
  name,
  invariants,
  replacements: [{ file, from, to }],
})

/** Bugs in stages, pauses, picks and drains. */
export const rolloutBugs: readonly RecordedBug[] = [
  bug(
    'the record of a rollout is dropped when a stage passes',
    ['turns-in-order'],
    ADVANCE,
    'if (held) return held',
    'return held as Progress',
  ),
  bug(
    'a pin gets stages before its overrides are stored',
    ['progress-is-true'],
    'core/controllers/placement/observe/revisions.ts',
    'E.isLeft(latest) && spec.rollout && !status.rollout',
    'E.isLeft(latest) && spec.rollout && false',
  ),
  bug(
    'a drain stops autoscaled replicas at once',
    ['drain-keeps-ready'],
    'core/placement/how-many-replicas/draining.ts',
    'holding.length === 0 ||',
    'true ||',
  ),
  bug(
    'every member gets the new revision at once',
    ['revision-by-turn'],
    `${REVISION}/revisions.ts`,
    'staged ? byIndex.get(staged.turns.get(name)) : revision',
    'staged && !staged.turns.has(name) ? undefined : revision',
  ),
  bug(
    'any approval lets any revision in',
    ['turns-in-order'],
    ADVANCE,
    'own(round.spec.approved, stage.name) !== revision',
    'own(round.spec.approved, stage.name) === undefined',
  ),
  bug(
    'a Ready condition is not waited for',
    ['turns-in-order', 'concurrency-holds'],
    `${REVISION}/health.ts`,
    "isTrue(ready) ? undefined : 'is not Ready'",
    'undefined',
  ),
  bug(
    'members that are not available leave room for more',
    ['concurrency-holds'],
    ADVANCE,
    'concurrencyOf(stage) - (lagging.length - waiting.length)',
    'concurrencyOf(stage)',
  ),
  bug(
    'a soak ends five seconds early',
    ['soaks-in-full'],
    ADVANCE,
    'round.nowMs >= endMsOf(soakingSince, stage.soak)',
    'round.nowMs + 5000 >= endMsOf(soakingSince, stage.soak)',
  ),
  bug(
    'a member is given up before its deadline',
    ['halts-on-deadline'],
    ADVANCE,
    'nowMs >= endMsOf(since, deadline)',
    'nowMs > endMsOf(since)',
  ),
  bug(
    'nothing wakes a rollout at its deadline',
    ['rollout-advances'],
    ADVANCE,
    '...unavailable.map(({ since }) => endMsOf(since, spec.deadline ?? DEFAULT_DEADLINE)),',
    '',
  ),
  bug(
    'a suspended member is repaired',
    ['suspended-untouched'],
    'core/placement/what-to-write/decide.ts',
    'if (goal.hold) return',
    "if (goal.hold === 'turn') return",
  ),
  bug(
    'a suspended member loses its share',
    ['suspended-keeps-share', 'plans-around-closures'],
    CLOSED,
    'if (!sites.some(isClosed)) return',
    'if (!sites.some(({ goal }) => goal.closure)) return',
  ),
  bug(
    'a cordoned member gets further replicas',
    ['cordon-holds'],
    CLOSED,
    'site.goal.closure ? atMost(wish, share) : wish',
    'wish',
  ),
  bug(
    'a drain counts replicas that are not ready',
    ['drain-keeps-ready', 'plans-around-closures'],
    'core/placement/how-many-replicas/draining.ts',
    'Math.min(readyOn(site, identity), next(site.name))',
    'next(site.name)',
  ),
  bug(
    'Drained is True over replicas that are kept',
    ['drain-is-reported'],
    'core/placement/what-to-report/drained.ts',
    '?? verdicts[0] ?? done',
    '?? done',
  ),
  bug(
    'a pick moves after half a minute',
    ['picks-follow-rule'],
    PICKS,
    'LOST_AFTER_MS = 300_000',
    'LOST_AFTER_MS = 30_000',
  ),
  bug(
    'a drained pick stays',
    ['picks-are-filled'],
    PICKS,
    "pick.closure === 'drained' || isLost(pick)",
    'isLost(pick)',
  ),
  bug(
    'a FleetMember keeps its first labels',
    ['fleet-members-are-true'],
    'core/placement/what-to-report/fleet-members.ts',
    '    labels,\n',
    "    labels: valueAt(stored.status, 'labels') ?? labels,\n",
  ),
  bug(
    'a halted rollout goes on',
    ['halts-on-deadline', 'turns-in-order'],
    ADVANCE,
    "state === 'Complete' || state === 'Halted' ||",
    "state === 'Complete' ||",
  ),
  bug(
    'a joiner gets a revision that has not passed its stage',
    ['turns-in-order'],
    `${REVISION}/progress.ts`,
    'before.get(name) ?? -1, passed',
    'before.get(name) ?? (passed < 0 ? -1 : revision), passed',
  ),
  bug(
    'a halt has no Warning',
    ['earned-events-sent'],
    'core/controllers/placement/execute/halts.ts',
    'hasStopped(next.rollout) && !hasStopped(stored.rollout)',
    'false',
  ),
  bug(
    'a broken member goes last in its stage',
    ['progress-is-true'],
    ADVANCE,
    "Number(round.healthOf(name).state === 'available')",
    "Number(round.healthOf(name).state !== 'available')",
  ),
  bug(
    'a read that fails in passing ends a soak',
    ['progress-is-true'],
    ADVANCE,
    'lagging.every(isInDoubt)',
    'false',
  ),
  bug(
    'a cordon takes replicas away',
    ['plans-around-closures'],
    CLOSED,
    'atMost(wish, share)',
    'atMost(wish, Math.max(Math.min(share, 1), share - 1))',
  ),
  bug(
    'picks are not spread',
    ['picks-follow-rule'],
    PICKS,
    'spread.of(each) + (each.suspended',
    '-spread.of(each) + (each.suspended',
  ),
]
