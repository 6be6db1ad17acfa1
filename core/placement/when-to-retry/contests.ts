import { compareText } from '../../objects/json/fields.js'
import { describeRef, type KubeObject } from '../../objects/object.js'
import { about, isAbout } from '../api/messages.js'
import type { MemberProblem } from '../api/problems.js'
import type { MemberStatus } from '../api/status.js'
import { CONTESTED, type MemberWrite } from '../what-to-write/member-write.js'

const WINDOW_MS = 60_000
const REPAIRS_IN_A_CONTEST = 5

/** The recent repairs of one field of one copy. */
interface Repaired {
  readonly timesMs: readonly number[]
  /** Set once the field is fought over, and until it has been left alone for a minute. */
  readonly contest?: MemberProblem
}

export type Repairs = ReadonlyMap<string, Repaired>

/** The key of a contest that only the status remembers. */
const ON_RECORD = ''

type Repair = NonNullable<MemberWrite['repairs']>[number]

const keyOf = ({ identity }: MemberWrite, { path, item = path }: Repair): string => `${identity} ${item}`

const isInside = (key: string, outer: string): boolean =>
  key.startsWith(`${outer}.`) || key.startsWith(`${outer}[`)

/** To put back a part of a contested field, or the whole that it is in, is to write that field. */
const contestsAt = (key: string, repairs: Repairs): string[] =>
  [...repairs].flatMap(([other, { contest }]) =>
    contest && (other === key || isInside(key, other) || isInside(other, key)) ? other : [],
  )

const restsUntilMs = ({ timesMs }: Repaired): number => (timesMs.at(-1) ?? 0) + WINDOW_MS

/** A restart must neither end a contest nor let it start over. */
export function repairsOnRecord(previous: MemberStatus | undefined, nowMs: number): Repairs | undefined {
  if (previous?.reason !== CONTESTED) return undefined
  const message = (previous.message ?? '').replace(/ \(and \d+ more\)$/, '')
  return new Map([
    [ON_RECORD, { timesMs: [nowMs], contest: { state: 'Failed', reason: CONTESTED, message } }],
  ])
}

function contestsOver(write: MemberWrite, repairs: Repairs): string[] {
  const recorded = repairs.get(ON_RECORD)?.contest
  const isNamed = recorded && write.repairs?.length && isAbout(recorded.message, describeRef(write.object))
  const contested = write.repairs?.flatMap((repair) => contestsAt(keyOf(write, repair), repairs)) ?? []
  return [...contested, ...(isNamed ? [ON_RECORD] : [])]
}

/** A contested field is written at most once a minute. New content is no repair, and does not wait. */
export const isHeldBack = (write: MemberWrite, repairs: Repairs, nowMs: number): boolean =>
  contestsOver(write, repairs).some((key) => nowMs < restsUntilMs(repairs.get(key) ?? { timesMs: [] }))

function contestOver(object: KubeObject, { path, manager }: Repair): MemberProblem {
  const deed = path === '' ? 'deleting it' : `changing ${path}`
  const message = about(
    `${manager ?? 'something'} keeps ${deed}, which is undone once a minute`,
    describeRef(object),
  )
  return { state: 'Failed', reason: CONTESTED, message }
}

/** The fields that a repair counts for, each with its earlier repairs. To put back a whole is to put back its parts. */
function countedWith(key: string, repairs: Repairs): (readonly [string, readonly number[]])[] {
  const whole = [...repairs].find(([other]) => isInside(key, other))?.[1]
  const parts = [...repairs].filter(([other]) => isInside(other, key))
  return [
    [key, (repairs.get(key) ?? whole)?.timesMs ?? []],
    ...parts.map(([part, { timesMs }]) => [part, timesMs] as const),
  ]
}

/** The repairs that still count, with those that a pass has made. */
export function repairsAfter(
  earlier: Repairs,
  wanted: readonly MemberWrite[],
  made: readonly MemberWrite[],
  nowMs: number,
): Repairs {
  if (earlier.size === 0 && !made.some(({ repairs }) => repairs?.length)) return earlier
  const done = new Set(made)
  const pending = new Set(
    wanted.filter((write) => !done.has(write)).flatMap((write) => contestsOver(write, earlier)),
  )
  const repairs = new Map(
    [...earlier].filter(([key, each]) => nowMs < restsUntilMs(each) || pending.has(key)),
  )
  for (const write of made) {
    const wasOnRecord = contestsOver(write, earlier).includes(ON_RECORD)
    for (const field of write.repairs ?? []) {
      const whole = keyOf(write, field)
      for (const [key, before] of countedWith(whole, earlier)) {
        const timesMs = [...before.filter((atMs) => atMs > nowMs - WINDOW_MS), nowMs]
        const isContested =
          wasOnRecord || contestsAt(key, earlier).length > 0 || timesMs.length >= REPAIRS_IN_A_CONTEST
        const contest = isContested ? contestOver(write.object, field) : undefined
        repairs.set(key, { timesMs, contest })
        // The contest over a part is named after this whole, so all of that must wait.
        if (contest) repairs.set(whole, { timesMs: repairs.get(whole)?.timesMs ?? timesMs, contest })
      }
    }
  }
  return repairs
}

/** In a fixed order, so that the status names the same field on every pass. */
export const contestsIn = (repairs: Repairs): MemberProblem[] => [
  ...new Map(
    [...repairs]
      .sort(([left], [right]) => compareText(left, right))
      .flatMap(([, { contest }]) => (contest ? [[contest.message, contest] as const] : [])),
  ).values(),
]

/** When a contested field is next due, or has been left alone for long enough; Infinity if there is none. */
export function nextContestMs(repairs: Repairs, nowMs: number): number {
  let atMs = Infinity
  for (const each of repairs.values())
    if (each.contest && nowMs < restsUntilMs(each)) atMs = Math.min(atMs, restsUntilMs(each))
  return atMs
}
