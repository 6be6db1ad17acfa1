import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import type { KubeObject } from '../../../core/objects/object.js'
import type { Fleet } from '../../../sim/index.js'
import {
  byLabel,
  CONFIG_MAP,
  configMap,
  fleetOf,
  namespaceNamed,
  placement,
  requireCopies,
} from '../large-fleet.js'
import type { Line } from '../line.js'

const MEMBERS = 4
const ROUNDS_A_DAY = 288
const LIFETIME_ROUNDS = 6
const ROUNDS_A_VISIT = 12
const MAX_GROWTH = 1.1

const SECRET = { apiVersion: 'v1', kind: 'Secret' }

function application(round: number): KubeObject[] {
  const app = `app-${round}`
  return [
    configMap('churn', app, app),
    {
      ...SECRET,
      metadata: { namespace: 'churn', name: app, labels: { app } },
      stringData: { token: `of ${app}` },
    },
    placement('churn', app, { resourceSelectors: [byLabel(app), byLabel(app, SECRET)] }),
  ]
}

/** A member that leaves keeps its copies. They are removed here, so that the fleet holds no more as time goes by. */
function sendAway(fleet: Fleet, cluster: string): void {
  fleet.leave(cluster)
  for (const kind of [CONFIG_MAP, SECRET]) {
    for (const copy of fleet.list(kind, { cluster, namespace: 'churn' })) fleet.delete(copy, { cluster })
  }
}

/** Every five minutes an application with new names replaces the oldest; every hour a member leaves or returns. */
function playRound(fleet: Fleet, round: number): void {
  fleet.apply(application(round))
  if (round > 0) fleet.apply(configMap('churn', `app-${round - 1}`, `app-${round - 1}`, 'edited'))
  if (round >= LIFETIME_ROUNDS) {
    for (const { apiVersion, kind, metadata } of application(round - LIFETIME_ROUNDS).toReversed())
      fleet.delete({ apiVersion, kind, metadata })
  }
  if (round % (2 * ROUNDS_A_VISIT) === 0) fleet.join({ name: 'visitor' })
  else if (round % ROUNDS_A_VISIT === 0) sendAway(fleet, 'visitor')
  fleet.wait('5m')
}

const line: Line = async () => {
  setFlagsFromString('--expose-gc')
  const collectGarbage = runInNewContext('gc') as () => void
  const fleet = fleetOf(MEMBERS)
  fleet.apply(namespaceNamed('churn'))
  let round = 0
  const heapMiBAfter = (days: number): number => {
    while (round < days * ROUNDS_A_DAY) playRound(fleet, round++)
    requireCopies(fleet, MEMBERS, MEMBERS * LIFETIME_ROUNDS)
    collectGarbage()
    return process.memoryUsage().heapUsed / 2 ** 20
  }
  const [early, late] = [heapMiBAfter(2), heapMiBAfter(7)]
  return [
    {
      work: 'A simulated week of churn',
      measured: `${late.toFixed(1)} MiB of heap on day 7`,
      baseline: `${early.toFixed(1)} MiB on day 2`,
      result: `${(late / early).toFixed(2)} times the memory`,
      target: `flat: at most ${MAX_GROWTH} times`,
      met: late / early <= MAX_GROWTH,
    },
  ]
}
export default line
