import { byLabel, configMap, cpuMsOf, fleetOf, median, placement, times } from '../large-fleet.js'
import type { Line } from '../line.js'

const MEMBERS = 1000
const MAX_RATIO = 2

const groups = (...values: string[]) => ({ matchExpressions: [{ key: 'group', operator: 'In', values }] })

/** 10 members, then 90, then the other 900 a quarter at a time. */
const rollout = {
  stages: [
    { name: 'canary', clusterSelector: groups('g0') },
    { name: 'early', clusterSelector: groups(...times(9, (i) => `g${i + 1}`)) },
    { name: 'rest', maxConcurrent: '25%' },
  ],
}

/** Processor time of a placement's first revision, and of its second. No stage soaks, since idle time would pad both sides. */
function costsOf(staging: object): number[] {
  const fleet = fleetOf(MEMBERS, 100)
  const app = placement('default', 'app', { resourceSelectors: [byLabel('app')], ...staging })
  return ['first', 'second'].map((value) => {
    const object = configMap('default', 'app', 'app', value)
    const cpuMs = cpuMsOf(() => {
      fleet.apply([object, app])
      fleet.settle()
    })
    for (let i = 0; i < MEMBERS; i++) {
      if (JSON.stringify(fleet.get(object, { cluster: `member-${i}` })?.data) !== JSON.stringify(object.data))
        throw new Error(`the ${value} revision did not reach member-${i}`)
    }
    return cpuMs
  })
}

const line: Line = async () => {
  // The first pair only warms the compiler up.
  const pairs = times(6, () => [costsOf({ rollout }), costsOf({})] as const).slice(1)
  return ['first', 'second'].map((which, index) => {
    const staged = median(pairs.map(([costs]) => costs[index]!))
    const plain = median(pairs.map(([, costs]) => costs[index]!))
    return {
      work: `A ${which} revision through three stages of 1,000 members`,
      measured: `${staged.toFixed(0)} ms of processor time`,
      baseline: `${plain.toFixed(0)} ms without stages`,
      result: `${(staged / plain).toFixed(2)} times the cost`,
      target: `at most ${MAX_RATIO} times`,
      met: staged / plain <= MAX_RATIO,
    }
  })
}
export default line
