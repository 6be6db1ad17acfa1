import { itemsAt, valueAt } from '../../../../../core/objects/json/fields.js'
import type { Feature } from '../../generator.js'
import { API_VERSION } from '../objects.js'

const reported =
  (fits: (status: unknown, spec: unknown) => unknown): Feature =>
  ({ apiVersion, spec, status }, actor) =>
    actor === 'controllers' && apiVersion === API_VERSION && status !== undefined && !!fits(status, spec)

const has = (parent: unknown, list: string, key: string, value: unknown): boolean =>
  itemsAt(parent, list).some((item) => valueAt(item, key) === value)

const inState = (state: string, fits: (status: unknown, spec: unknown) => unknown = () => true): Feature =>
  reported((status, spec) => valueAt(status, 'rollout', 'state') === state && fits(status, spec))

const haltedBy = (words: RegExp): Feature =>
  reported((status) => words.test(String(valueAt(status, 'rollout', 'message'))))

const because = (reason: string): Feature => reported((status) => has(status, 'conditions', 'reason', reason))

const scheduled = (word: string): Feature =>
  reported((status) =>
    itemsAt(valueAt(status, 'scheduling'), 'objects').some((each) =>
      String(valueAt(each, 'schedule')).includes(word),
    ),
  )

const isMixed = (status: unknown): boolean => itemsAt(valueAt(status, 'rollout'), 'given').length > 1

const limitsStage = (status: unknown, spec: unknown): boolean =>
  itemsAt(valueAt(spec, 'rollout'), 'stages').some(
    (stage) =>
      valueAt(stage, 'maxConcurrent') && valueAt(stage, 'name') === valueAt(status, 'rollout', 'stage'),
  )

/** What a campaign should reach of stages, pauses and drains, told by what the hub stored. */
export const rolloutFeatures: Readonly<Record<string, Feature>> = {
  'a soak': inState('Soaking'),
  'an approval that is awaited': inState('AwaitingApproval'),
  'limited concurrency': inState('Progressing', limitsStage),
  'a later revision that completes': inState('Complete', (status) => valueAt(status, 'revision')),
  'a halt': inState('Halted'),
  'a rollback': inState('RolledBack'),
  'a halt for unready pods': haltedBy(/^Deployment .* (ready|updated)/),
  'a halt for a DaemonSet': haltedBy(/^DaemonSet/),
  'a halt for a Ready condition': haltedBy(/^Gauge/),
  'a failed Job': because('JobFailed'),
  'a pin with stages': inState('Complete', (_, spec) => valueAt(spec, 'revision') !== undefined),
  'overrides by stages': reported((status, spec) => isMixed(status) && valueAt(spec, 'overrides')),
  'Divide with stages': reported(
    (status, spec) => isMixed(status) && valueAt(spec, 'replicas', 'mode') === 'Divide',
  ),
  'a joiner with stages': reported(
    (status) => valueAt(status, 'rollout') && has(status, 'clusters', 'name', 'Far_1'),
  ),
  'a rival with stages': reported(
    (status) => valueAt(status, 'rollout') && has(status, 'clusters', 'state', 'Conflict'),
  ),
  'a bad value': because('InvalidSpec'),
  'a suspended member': reported((status) => has(status, 'clusters', 'state', 'Suspended')),
  'a pick': reported((status) => itemsAt(status, 'picks').length > 0),
  'a pick in an outage': reported((status) =>
    itemsAt(status, 'picks').some((each) => valueAt(each, 'lostSince')),
  ),
  'a drained pick': reported((status) => has(status, 'picks', 'leaving', true)),
  'too few members to pick': because('NotEnoughMembers'),
  'a cordoned count': scheduled('"limits"'),
  'a drain that moves replicas': reported(
    (status, spec) => valueAt(spec, 'replicas') && has(status, 'conditions', 'reason', 'Moving'),
  ),
  'a drain under an autoscaler': scheduled('"floor"'),
  'a drain that cannot move': because('CannotMove'),
  'a finished drain': because('Drained'),
}
