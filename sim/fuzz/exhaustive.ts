import type { LoadedScenario } from '../scenario/load.js'
import type { Step } from '../scenario/verbs/table.js'
import type { Bound, Campaign } from './campaign.js'
import { keepingRights, type Rehearsal, rehearse } from './rehearsal.js'

export const MAX_EXHAUSTIVE_FAULTS = 8
const MAX_HISTORIES = 1e12

/** The faults that can happen at one point. A history takes one of them at most. */
type Point = readonly Step[]

const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index)

function pointsOf({ requests, calls, writes }: Rehearsal): Point[] {
  const failing = requests.flatMap(({ cluster, verb, kind, count, isWrite }) =>
    upTo(count).map((skip): Point => {
      const failure = { verb, kind, ...(skip > 0 && { skip }), times: 1 }
      const refused = { cluster, failRequests: { ...failure, status: 500 } }
      return isWrite
        ? [refused, { cluster, failRequests: { ...failure, status: 504, applied: true } }]
        : [refused]
    }),
  )
  const called = [...calls].flatMap(([service, count]) =>
    upTo(count).map((skip): Point => {
      const failure = { service, ...(skip > 0 && { skip }), times: 1 }
      return [{ failCalls: failure }, { failCalls: { ...failure, applied: true } }]
    }),
  )
  return [
    ...upTo(writes).map((index) => [{ crash: { afterWrites: index + 1 } }]),
    ...upTo(called.length).map((index) => [{ crash: { afterCalls: index + 1 } }]),
    ...called,
    ...failing,
  ]
}

/**
 * Numbers the ways to choose from 1 to `most` of the points and a fault at each, the smaller choices first.
 * @internal Exported because tests count its choices.
 */
export class Choices<A> {
  readonly count: number
  /** `ways[size][from]` counts the choices of that size among the points from that one on. */
  private readonly ways: number[][]

  constructor(
    private readonly points: readonly (readonly A[])[],
    most: number,
  ) {
    this.ways = [Array<number>(points.length + 1).fill(1)]
    for (let size = 1; size <= most; size++) {
      const row = Array<number>(points.length + 1).fill(0)
      for (let from = points.length - 1; from >= 0; from--)
        row[from] = (row[from + 1] ?? 0) + (points[from]?.length ?? 0) * this.waysFrom(size - 1, from + 1)
      this.ways.push(row)
    }
    this.count = this.ways.slice(1).reduce((sum, [ways = 0]) => sum + ways, 0)
  }

  at(index: number): A[] {
    if (index >= this.count) throw new RangeError(`there are only ${this.count} choices`)
    let [size, rest] = [1, index]
    while (rest >= this.waysFrom(size, 0)) rest -= this.waysFrom(size++, 0)
    const chosen: A[] = []
    for (const [from, point] of this.points.entries()) {
      if (chosen.length === size) break
      const each = this.waysFrom(size - chosen.length - 1, from + 1)
      if (rest >= each * point.length) rest -= each * point.length
      else {
        chosen.push(point[Math.floor(rest / each)] as A)
        rest %= each
      }
    }
    return chosen
  }

  private waysFrom(size: number, from: number): number {
    return this.ways[size]?.[from] ?? 0
  }
}

/** Every choice of up to that many faults at the requests of a passing scenario. */
export function exhaustiveCampaign(
  loaded: LoadedScenario,
  run: Campaign['run'],
  faults: number,
  defaultSeed: number,
  rehearsed?: Rehearsal,
): Campaign & { readonly bound: Bound } {
  const { seed = defaultSeed } = loaded.scenario
  const rehearsal = rehearsed ?? rehearse(loaded, { ...run, seed })
  const { story, files, tail } = rehearsal
  const choices = new Choices(pointsOf(rehearsal), faults)
  const counts = [...rehearsal.requests.map(({ count }) => count), ...rehearsal.calls.values()]
  const requests = counts.reduce((sum, count) => sum + count, 0)
  if (choices.count === 0)
    throw new RangeError('the controllers send no request in this scenario, so nothing can fail')
  if (choices.count > MAX_HISTORIES)
    throw new RangeError(
      `${faults} faults at ${requests} requests make over 10^12 histories; take fewer faults or a shorter scenario`,
    )
  return {
    run,
    files,
    branches: [],
    bound: { faults, requests, histories: choices.count },
    history: (index) =>
      keepingRights(rehearsal, {
        ...story,
        name: `${story.name}, choice ${index} of up to ${faults} faults`,
        seed,
        steps: [...choices.at(index), ...story.steps, tail],
      }),
  }
}
