import fc, { type Arbitrary } from 'fast-check'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../generator.js'
import { pick, sometimes } from '../choices.js'
import { API_VERSION, named, together } from '../objects.js'
import {
  anyLabels,
  anyMember,
  choice,
  overrides,
  PLACEMENT,
  respecify,
  rollout,
  slip,
  suspend,
  suspension,
} from './specs.js'

type Actions = HistoryGenerator['actions']

/** Either side of the soaks and the deadlines. */
export const patience: Arbitrary<Step> = pick('5s', '20s', '45s', '70s', '200s').map((wait) => ({ wait }))

/** Longer than the soaks of most first revisions. */
export const SETTLING: Step = { wait: '200s' }

export const approval = (revision: number): Step =>
  respecify({ rollout: { approved: { canary: revision, prod: revision } } })

/** Makes a revision, and often approves it at once, whichever number it gets. */
export const release = (edit: Arbitrary<Step | readonly Step[]>): Arbitrary<Step[]> =>
  fc
    .tuple(edit, pick(1, 1, 1, 2, undefined), patience)
    .map(([steps, revision, wait]) => [
      ...(revision === undefined ? [] : [approval(revision)]),
      ...[steps].flat(),
      wait,
    ])

export const onStages = (kind: string): Actions => ({
  approve: pick(1, 1, 2, 2, 3).map(approval),
  patience,
  restage: fc
    .oneof(rollout, rollout, pick<object | null>(null, { onFailure: 'Rollback' }))
    .map((x) => respecify({ rollout: x })),
  override: release(fc.option(overrides(kind), { freq: 4 }).map((x) => respecify({ overrides: x }))),
  pin: fc
    .tuple(pick(0, 0, 1, 2), sometimes(pick(0, 1)), pick(true, true, false))
    .map(([revision, revisionHistoryLimit, ends]) => [
      respecify({ revision, revisionHistoryLimit }),
      ...(ends ? [{ wait: '2s' }, respecify({ revision: null })] : []),
    ]),
  prune: fc.constant(respecify({ revisionHistoryLimit: 0 })),
  slip,
})

export const fleetMember = (name: string, spec: object): Step => ({
  patch: { ...named({ apiVersion: API_VERSION, kind: 'FleetMember' }, name), spec },
})

export const drain: Arbitrary<Step> = anyMember.map((name) => fleetMember(name, { drain: true }))
export const cordon: Arbitrary<Step> = anyMember.map((name) => fleetMember(name, { cordon: true }))
export const pausing: Arbitrary<Step> = suspension.map(suspend)

export const onClosures: Actions = {
  cordon,
  drain,
  reopen: anyMember.map((name) => fleetMember(name, { cordon: null, drain: null })),
  suspend: fc.oneof(pausing, pausing, fc.constant(suspend(null))),
}

export const repick: Arbitrary<Step> = fc.option(choice, { freq: 6 }).map((x) => respecify({ pick: x }))

/** Either side of the 5 minutes after which a member is lost. */
export const outage: Arbitrary<Step[]> = fc
  .tuple(anyMember, pick('20s', '4m', '7m'), fc.boolean())
  .map(([name, wait, returns]) => [{ partition: name }, { wait }, ...(returns ? [{ heal: name }] : [])])

export const onFleet = (settings: object = {}): Actions => ({
  relabel: fc.record({ cluster: anyMember, relabel: anyLabels }),
  join: fc
    .tuple(pick('ap', 'lab', 'Far_1'), anyLabels)
    .map(([name, labels]) => ({ join: { name, labels, ...settings } })),
  leave: fc.record({ leave: anyMember }),
  outage,
})

export const withdraw: Arbitrary<Step[]> = pick('Delete', 'Delete', 'Orphan').map((whenDeleted) => [
  respecify({ whenDeleted }),
  { delete: PLACEMENT },
])

/** Lets steps of an opening be skipped where they do not apply, as actions are. */
export const leniently = (...steps: (Step | readonly Step[] | undefined)[]): Step[] =>
  steps.flatMap((each) => each ?? []).map((step) => ('wait' in step ? step : { ...step, optional: true }))

/** After a restart, the member's first reads of the kind fail, too few to be more than a passing failure. */
export const blinding = (cluster: string, kind: string): Step[] =>
  together({ cluster, failRequests: { verb: 'list', kind, status: 500, times: 5 } }, { crash: 'now' })
