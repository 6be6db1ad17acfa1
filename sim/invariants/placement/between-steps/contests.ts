import { isFields } from '../../../../core/objects/json/fields.js'
import { omit } from '../../../../core/objects/json/omit.js'
import { describeRef, type KubeObject } from '../../../../core/objects/object.js'
import type { Write } from '../../../world/served.js'
import type { BuiltInInvariant } from '../../invariant.js'
import { repairedPaths } from '../after-writes/events.js'
import { markedOwner } from '../model/marks.js'
import { differingPaths, managersOf, type Path } from '../model/paths.js'
import { conditionOf, entryOf, type Placement } from '../model/placement.js'
import { placementInvariant } from '../past/placement-invariant.js'

const REPAIRS_IN_A_FIGHT = 5
const MINUTE_MS = 60_000
/** The way from the controller's clock to the server. */
const SLACK_MS = 700

/** What has been changed back in one field of one copy. An empty path is the copy itself. */
interface Fight {
  readonly member: string
  readonly object: string
  readonly path: Path
  readonly timesMs: readonly number[]
  /** Undefined where it depends on less than the slack. */
  readonly isContest: boolean | undefined
  readonly managers: readonly string[]
}

const lastOf = ({ timesMs }: Fight): number => timesMs.at(-1) ?? -Infinity

/** Both bounds give the same answer, or there is none. */
const agreed = (test: (slackMs: number) => boolean): boolean | undefined =>
  test(-SLACK_MS) === test(SLACK_MS) ? test(0) : undefined

/** A contest goes on for as long as each edit comes within a minute of the last repair. */
function isContestAfter(earlier: Fight | undefined, editedAtMs: number, nowMs: number): boolean | undefined {
  if (!earlier) return false
  const begins = agreed(
    (slackMs) =>
      earlier.timesMs.filter((atMs) => atMs > nowMs - MINUTE_MS + slackMs).length + 1 >= REPAIRS_IN_A_FIGHT,
  )
  const isInTime = agreed((slackMs) => editedAtMs < lastOf(earlier) + MINUTE_MS + slackMs)
  const goesOn = isInTime === false || earlier.isContest === false ? false : isInTime && earlier.isContest
  return begins || goesOn || (begins === false && goesOn === false ? false : undefined)
}

function misreported(
  placement: Placement,
  member: string,
  fights: readonly Fight[],
  nowMs: number,
): string | undefined {
  const { reason, message = '' } = entryOf(placement, member) ?? {}
  const within = (slackMs: number): Fight[] =>
    fights.filter((each) => nowMs < lastOf(each) + MINUTE_MS + slackMs)
  if (reason !== 'Contested') {
    const contest = within(-SLACK_MS).find(({ isContest }) => isContest)
    return contest && `${contest.object} in ${member} is fought over, and the reason is ${reason}`
  }
  const isNamed = ({ object, path, managers }: Fight): boolean =>
    message.includes(object) &&
    message.includes(path.length > 0 ? path.join('.') : 'deleting') &&
    (managers.length === 0 || managers.some((manager) => message.includes(manager)))
  const contests = within(SLACK_MS).filter(({ isContest }) => isContest !== false)
  if (contests.length === 0)
    return `${member} is Contested, and no field has been fought over within a minute`
  return contests.some(isNamed)
    ? undefined
    : `${member} does not name a contested field and its manager: ${message}`
}

/** Whether the step is one of a plain fight: an edit of `data`, or a delete, on a member. */
const isPlainEdit = ({ cluster, before, after }: Write, hub: string): boolean =>
  cluster !== hub &&
  before?.kind === 'ConfigMap' &&
  markedOwner(before) !== undefined &&
  (!after ||
    (!!after.metadata.managedFields &&
      differingPaths(omit(before, ['data']), omit(after, ['data'])).every(([, key]) =>
        ['resourceVersion', 'managedFields'].includes(key ?? ''),
      ) &&
      isFields(after.data)))

/** From the first plain edit on, and for as long as nothing else happens, the count of repairs is known exactly. */
export const contestsAreExact: BuiltInInvariant = placementInvariant('contests-are-exact', (chronicle) => {
  const fights = new Map<string, Fight>()
  /** By field, the first edit since its last repair. */
  const editedAtMs = new Map<string, number>()
  let [hasBegun, isOver] = [false, false]
  const fieldsIn = ({ cluster, before, after }: Write, paths: readonly Path[]): [string, Path][] =>
    (before && after ? paths : [[]]).map((path) => [
      `${cluster} ${describeRef((after ?? before) as KubeObject)} ${path.join()}`,
      path,
    ])
  function noteRepair(write: Write, nowMs: number): string | undefined {
    const object = describeRef(write.after as KubeObject)
    for (const [key, path] of fieldsIn(write, repairedPaths(write))) {
      const earlier = fights.get(key)
      if (earlier?.isContest && nowMs < lastOf(earlier) + MINUTE_MS - SLACK_MS)
        return `${object} in ${write.cluster} is contested, and was changed back within a minute`
      const isContest = isContestAfter(earlier, editedAtMs.get(key) ?? nowMs, nowMs)
      const timesMs = [...(earlier?.timesMs.slice(-REPAIRS_IN_A_FIGHT) ?? []), nowMs]
      const managers = write.before ? managersOf(write.before, path) : []
      fights.set(key, { member: write.cluster, object, path, timesMs, isContest, managers })
    }
    // One write puts back every field, as does a copy that is made again.
    for (const key of editedAtMs.keys())
      if (key.startsWith(`${write.cluster} ${object} `)) editedAtMs.delete(key)
    return undefined
  }
  const isSettled = (): boolean =>
    chronicle.placements.size === 1 &&
    [...chronicle.placements.values()].every((each) => conditionOf(each, 'Synced')?.status === 'True')
  let wasSettled = false
  return {
    afterWrite(write, fleet) {
      const { cluster, actor, before, after } = write
      isOver ||= chronicle.fleet.faults.length > 0
      if (isOver) return undefined
      if (actor === 'controllers')
        return hasBegun && cluster !== fleet.hub && after?.kind === 'ConfigMap'
          ? noteRepair(write, fleet.now())
          : undefined
      if (!isPlainEdit(write, fleet.hub)) {
        isOver = hasBegun || (actor === 'user' && cluster !== fleet.hub)
        return void (wasSettled = false)
      }
      isOver = !hasBegun && !wasSettled
      hasBegun = true
      for (const [key] of fieldsIn(write, differingPaths(before, after)))
        if (!editedAtMs.has(key)) editedAtMs.set(key, fleet.now())
      return undefined
    },
    atSilence({ hasFleetChanged }, fleet) {
      wasSettled = isSettled()
      isOver ||= hasBegun && hasFleetChanged
      const [placement] = [...chronicle.placements.values()]
      if (!hasBegun || isOver || !placement) return undefined
      const on = (member: string): Fight[] => [...fights.values()].filter((each) => each.member === member)
      return placement.status?.clusters
        ?.map(({ name }) => misreported(placement, name, on(name), fleet.now()))
        .find(Boolean)
    },
  }
})
