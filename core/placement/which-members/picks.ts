import type { Member } from '../../objects/fleet.js'
import { compareText, own } from '../../objects/json/fields.js'
import { sha256 } from '../../objects/text/sha256.js'
import { formatTimeRoundedUp } from '../../objects/text/time.js'
import type { Choice, PickSpec } from '../api/pick.js'
import type { Closure } from './closures.js'

const LOST_AFTER_MS = 300_000

/** A member that the placement's selector matches. */
export interface Candidate {
  readonly member: Member
  readonly closure: Closure | undefined
  readonly suspended: boolean
  /** It may hold copies already. */
  readonly holds: boolean
}

type Picked = Candidate & { readonly choice: Choice }

export const lostAtMs = ({ lostSince }: Choice): number =>
  lostSince === undefined ? Infinity : Date.parse(lostSince) + LOST_AFTER_MS

/** How many of the picks share each value of the label. Members that lack it count as one value. */
class Spread {
  private readonly counts = new Map<string | undefined, number>()

  constructor(
    private readonly label: string | undefined,
    picks: readonly Candidate[],
  ) {
    for (const pick of picks) this.add(pick, 1)
  }

  of(candidate: Candidate): number {
    return this.counts.get(this.valueOf(candidate)) ?? 0
  }

  add(candidate: Candidate, change: number): void {
    this.counts.set(this.valueOf(candidate), this.of(candidate) + change)
  }

  valueOf({ member }: Candidate): string | undefined {
    return this.label === undefined ? '' : own(member.labels, this.label)
  }
}

/** Takes out the first item of those with the lowest cost. */
function takeCheapest<A>(items: A[], costOf: (item: A) => number): A {
  const costs = items.map(costOf)
  return items.splice(costs.indexOf(costs.reduce((a, b) => Math.min(a, b))), 1)[0] as A
}

/** The newest pick of the most crowded value goes first, and a suspended one last. */
function trimmed(picks: readonly Picked[], { count, spreadBy }: PickSpec): Picked[] {
  const spread = new Spread(spreadBy, picks)
  const left = picks.toReversed()
  while (left.length > count)
    spread.add(
      takeCheapest(left, (pick) => (pick.suspended ? 0 : -spread.of(pick))),
      -1,
    )
  return left.reverse()
}

/** Each further pick has the rarest value. Ties go to a member that holds copies, one with the label, and a lot. */
function filled(picks: readonly Picked[], open: readonly Candidate[], spec: PickSpec, key: string): Picked[] {
  if (picks.length >= spec.count) return [...picks]
  const spread = new Spread(spec.spreadBy, picks)
  const waiting = open
    .map((candidate) => {
      const flaws = [!candidate.holds, spread.valueOf(candidate) === undefined].map(Number).join('')
      return { candidate, rank: flaws + sha256(`${key}\n${candidate.member.name}`) }
    })
    .sort((left, right) => compareText(left.rank, right.rank))
    .map(({ candidate }) => candidate)
  const result = [...picks]
  while (result.length < spec.count && waiting.length > 0) {
    const next = takeCheapest(waiting, (each) => spread.of(each) + (each.suspended ? spec.count : 0))
    spread.add(next, 1)
    result.push({ ...next, choice: { name: next.member.name } })
  }
  return result
}

/**
 * The members to place on, oldest choice first. One that is drained or lost stays chosen while nobody can
 * replace it. A placement that had no `pick` so far chooses among the members that hold its copies.
 */
export function choose(
  spec: PickSpec,
  candidates: readonly Candidate[],
  previous: readonly Choice[] | undefined,
  { key, nowMs }: { readonly key: string; readonly nowMs: number },
): Choice[] {
  const byName = new Map(candidates.map((candidate) => [candidate.member.name, candidate]))
  const before = previous ?? candidates.filter(({ holds }) => holds).map((x) => ({ name: x.member.name }))
  const picks = before.flatMap((choice): Picked[] => {
    const candidate = byName.get(choice.name)
    return candidate ? [{ ...candidate, choice }] : []
  })
  const isLost = ({ choice }: Picked): boolean => nowMs >= lostAtMs(choice)
  const isVoid = (pick: Picked): boolean =>
    pick.choice.leaving === true || (!pick.suspended && (pick.closure === 'drained' || isLost(pick)))
  const lost = new Set(picks.filter(isLost).map(({ choice }) => choice.name))
  const firm = picks.filter((pick) => !isVoid(pick))
  const taken = new Set(firm.map(({ choice }) => choice.name))
  const open = candidates.filter(
    ({ member, closure }) =>
      member.reachable && !closure && !taken.has(member.name) && !lost.has(member.name),
  )
  const chosen = filled(trimmed(firm, spec), open, spec, key)
  const names = new Set(chosen.map(({ choice }) => choice.name))
  const others = picks
    .filter((pick) => isVoid(pick) && !names.has(pick.choice.name))
    .sort((left, right) => Number(isLost(left)) - Number(isLost(right)))
  const unreplaced = others.splice(0, spec.count - chosen.length)
  const leaving = others.filter((pick) => pick.holds && !isLost(pick))
  return [
    ...[...chosen, ...unreplaced].map(({ choice: { leaving: _, ...choice } }) => choice),
    ...leaving.map(({ choice }) => ({ ...choice, leaving: true })),
  ]
}

/** What a pass has shown of the chosen members. */
interface Sightings {
  /** Undefined if it could not tell. */
  answers(name: string): boolean | undefined
  isAvailable(name: string): boolean
  /** Whether it keeps divided replicas that are not yet ready elsewhere, or is suspended. */
  isHeld(name: string): boolean
}

/** Notes outages, and lets a drained member go once enough of the others are available without it. */
export function choicesAfter(
  { count }: PickSpec,
  choices: readonly Choice[],
  seen: Sightings,
  nowMs: number,
): Choice[] {
  let spare = choices.filter(({ name, leaving }) => leaving || seen.isAvailable(name)).length - count
  // Those that serve nobody go first.
  const going = choices
    .filter(({ name, leaving }) => leaving && !seen.isHeld(name))
    .sort((left, right) => Number(seen.isAvailable(left.name)) - Number(seen.isAvailable(right.name)))
    .filter(() => spare-- > 0)
  return choices.flatMap((choice) => {
    if (going.includes(choice)) return []
    const { lostSince = formatTimeRoundedUp(nowMs), ...rest } = choice
    const answers = seen.answers(choice.name)
    return answers === undefined ? choice : answers ? rest : { ...rest, lostSince }
  })
}
