import { jsonEqual } from '../../../../core/objects/json/fields.js'
import { describeRef, type KubeObject } from '../../../../core/objects/object.js'
import type { Write } from '../../../world/served.js'
import type { BuiltInInvariant } from '../../invariant.js'
import { describeMember, membersOf, ourSetIn, valueOfMember } from '../model/field-sets.js'
import { annotationOf, markedOwner } from '../model/marks.js'
import { type Path, valueUnder } from '../model/paths.js'
import { entryOf, isPlacement } from '../model/placement.js'
import { onOurWrites, placementInvariant } from '../past/placement-invariant.js'
import { repairedPaths } from './events.js'

const REPAIRS_IN_A_FIGHT = 5
/** A minute, less the way from the controller's clock to the server. */
const MINUTE_MS = 58_000

/** In a list, a position says nothing. There the fields are the outermost ones that have become ours again. */
function repairedFields(write: Write, after: KubeObject): string[] {
  const isInList = (path: Path): boolean =>
    path.some((_, depth) => Array.isArray(valueUnder(after, path.slice(0, depth + 1))))
  // What goes because it was in the way is no field of the copy.
  const paths = repairedPaths(write).filter((path) => isInList(path) || valueUnder(after, path) !== undefined)
  const plain = paths.filter((path) => !isInList(path)).map((path) => `/${path.join('/')}`)
  if (plain.length === paths.length) return plain
  const ours = membersOf(ourSetIn(after))
  const owned = membersOf(ourSetIn(write.before)).filter((member) => ours.includes(member))
  const regained = ours
    .filter((member) => !owned.includes(member))
    .map((member) => {
      const lists = [...member.matchAll(/\n[kv]:/g)].map(({ index }) => member.slice(0, index))
      return lists.find((list) => !owned.some((other) => other.startsWith(`${list}\n`))) ?? member
    })
  const outermost = regained.filter((member) => !regained.some((other) => member.startsWith(`${other}\n`)))
  // A list that differed only in what is ignored becomes ours again as it is.
  const changed = outermost.filter(
    (member) => !jsonEqual(valueOfMember(write.before, member), valueOfMember(after, member)),
  )
  return [...new Set([...plain, ...changed.map(describeMember)])]
}

/** A field that was changed back five times in a minute then waits a minute, and its member is reported. */
export const fightsSlowDown: BuiltInInvariant = placementInvariant('fights-slow-down', (chronicle) => {
  /** By field, when it was last repaired. */
  const repairs = new Map<string, number[]>()
  const unreported = new Map<string, { owner: string; member: string; what: string; sinceMs: number }>()
  /** A controller does not count a repair that it has forgotten, or whose answer it never got. */
  const countsSinceMs = (member: string): number =>
    Math.max(
      chronicle.restartedAtMs,
      chronicle.troubledAtMs.get(member) ?? 0,
      chronicle.troubledAtMs.get(chronicle.fleet.hub) ?? 0,
    ) + 1_000
  const recent = (key: string, member: string): number[] =>
    (repairs.get(key) ?? []).filter(
      (atMs) => atMs > Math.max(chronicle.fleet.now() - MINUTE_MS, countsSinceMs(member)),
    )
  /** To put back a whole is to put back those of its parts that have lately been repaired. */
  const withParts = (fields: readonly string[], suffix: string, member: string): Set<string> =>
    new Set([
      ...fields,
      ...fields.flatMap((field) =>
        [...repairs.keys()]
          .filter(
            (key) => key.startsWith(`${field}/`) && key.endsWith(suffix) && recent(key, member).length > 0,
          )
          .map((key) => key.slice(0, -suffix.length)),
      ),
    ])
  return {
    ...onOurWrites('members', (write) => {
      const { cluster, after } = write
      const [nowMs, owner] = [chronicle.fleet.now(), after && markedOwner(after)]
      if (!after || owner === undefined) return undefined
      const placement = chronicle.placements.get(owner)
      if (!placement || chronicle.mayHaveOlderSpec(placement)) return undefined
      const { uid, generation } = placement.metadata
      // A copy without `managedFields` has no fields to tell apart, and is adopted whole.
      const isAdoption = annotationOf(after, 'placed-adopting') !== undefined
      const fields = write.request.mutations || isAdoption ? [] : repairedFields(write, after)
      const where = ` of ${describeRef(after)} in ${cluster}`
      const suffix = `${where} ${after.metadata.uid} ${uid} ${generation}`
      for (const field of withParts(fields, suffix, cluster)) {
        const [what, key] = [field + where, field + suffix]
        const times = recent(key, cluster)
        if (times.length >= REPAIRS_IN_A_FIGHT)
          return `${what} was changed back ${times.length + 1} times in a minute`
        repairs.set(key, [...times, nowMs])
        if (times.length + 1 === REPAIRS_IN_A_FIGHT)
          unreported.set(key, { owner, member: cluster, what, sinceMs: times[0] ?? nowMs })
      }
      return undefined
    }),
    afterWrite({ before }) {
      for (const [key, { owner, member }] of isPlacement(before) ? unreported : []) {
        const placement = chronicle.placements.get(owner)
        const isAsThen = key.endsWith(` ${placement?.metadata.uid} ${placement?.metadata.generation}`)
        if (!placement || !isAsThen || entryOf(placement, member)?.state === 'Failed') unreported.delete(key)
      }
    },
    atRest() {
      const fight = [...unreported.values()].find(({ member, sinceMs }) => sinceMs > countsSinceMs(member))
      return fight && `${fight.what} was fought over, and the member never was Failed`
    },
  }
})
