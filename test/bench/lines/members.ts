import {
  byLabel,
  configMap,
  cpuMsOf,
  fleetOf,
  median,
  placement,
  requireCopies,
  times,
} from '../large-fleet.js'
import type { Line } from '../line.js'

const PLACEMENTS = 100
const MAX_RATIO = 1.5

function microsecondsPerCopy(members: number): number {
  const fleet = fleetOf(members)
  const objects = times(PLACEMENTS, (i) => [
    configMap('default', `app-${i}`, `app-${i}`),
    placement('default', `app-${i}`, { resourceSelectors: [byLabel(`app-${i}`)] }),
  ])
  const cpuMs = cpuMsOf(() => {
    fleet.apply(objects.flat())
    fleet.settle()
  })
  requireCopies(fleet, members, PLACEMENTS * members)
  return (1000 * cpuMs) / (PLACEMENTS * members)
}

const line: Line = async () => {
  // The first run only warms the compiler up.
  const small = median(times(4, () => microsecondsPerCopy(100)).slice(1))
  const large = microsecondsPerCopy(1000)
  return [
    {
      work: '100 placements on 1,000 members',
      measured: `${large.toFixed(0)} µs of processor time a copy`,
      baseline: `${small.toFixed(0)} µs on 100 members`,
      result: `${(large / small).toFixed(2)} times the cost`,
      target: `at most ${MAX_RATIO} times`,
      met: large / small <= MAX_RATIO,
    },
  ]
}
export default line
