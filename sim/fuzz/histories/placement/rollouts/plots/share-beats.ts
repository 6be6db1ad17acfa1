// What the plots about shares of replicas are made of.

import fc, { type Arbitrary } from 'fast-check'
import { pick } from '../../choices.js'
import { plot } from './plot.js'
import { placed, report, TRIO, WEB } from '../workloads.js'
import { fleetMember, onClosures, outage, patience } from '../actions.js'
import { workload } from '../../objects.js'
import type { KubeObject } from '../../../../../../core/objects/object.js'
import type { HistoryGenerator } from '../../../generator.js'
import type { Step } from '../../../../../scenario/verbs/table.js'

export const DRAIN = { drain: true }
export const CORDON = { cordon: true }
export const DIVIDE = { mode: 'Divide' }

export const scaleTo = (count: number, image = 'web:1'): Step => ({ apply: workload(WEB, count, { image }) })
export const reportAll = (count: number): Step[] => TRIO.map((name) => report(name, count))
export const closeAll = (spec: object): Step[] => TRIO.map((name) => fleetMember(name, spec))
export const lose = (...names: string[]): Step[] => [
  ...names.map((partition) => ({ partition })),
  { wait: '6m' },
]
export const either = (...beats: (Step | Step[] | undefined)[]): Arbitrary<Step | Step[] | undefined> =>
  pick(...beats)

/** Six replicas, and as many ready as each member is asked to run. */
export const running = (spec: object | Arbitrary<object>, ...others: KubeObject[]): Arbitrary<Step[]> =>
  plot(
    (spec instanceof fc.Arbitrary ? spec : fc.constant(spec)).map((each: object) => ({
      apply: [workload(WEB, 6), ...others, placed({ replicas: DIVIDE, mirrorStatus: true, ...each })],
    })),
    reportAll(6),
  )

export const shareActions: HistoryGenerator['actions'] = {
  scale: pick(0, 3, 7, 12).map((count) => scaleTo(count)),
  report: fc.tuple(pick(...TRIO), pick(0, 1, 3, 12)).map(([name, count]) => report(name, count)),
  patience,
  outage,
  ...onClosures,
}
