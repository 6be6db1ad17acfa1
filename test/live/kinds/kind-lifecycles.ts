import { mergePatch } from '../../../core/objects/json/merge-patch.js'
import type { Sequence, Step } from '../../sim/apiserver/recorded/sequence.js'
import { accessSamples } from './samples/access.js'
import { dataSamples } from './samples/data.js'
import { networkingSamples } from './samples/networking.js'
import { policySamples } from './samples/policy.js'
import type { Sample } from './samples/sample.js'
import { workloadSamples } from './samples/workloads.js'

export const samples = [
  ...accessSamples,
  ...dataSamples,
  ...networkingSamples,
  ...policySamples,
  ...workloadSamples,
]

/** Between them, they tell the rules for names apart. */
const NAMES = ['Odd:Name', 'with.dot', '1-digit', 'n'.repeat(64)]

export function lifecycleOf(sample: Sample): Sequence {
  const { apiVersion, kind, name = '$ns', content, changes, status, variants = [] } = sample
  const object = { apiVersion, kind, metadata: { name }, ...content }
  const on = (verb: Step['verb'], rest: Partial<Step> = {}): Step => ({
    apiVersion,
    kind,
    name,
    verb,
    ...rest,
  })
  const tried = (patch: unknown) =>
    on('create', { name: undefined, body: mergePatch(object, patch), dryRun: true })
  const applied = (body: unknown, rest = {}) =>
    on('patch', { patchType: 'apply', fieldManager: 'applier', body, ...rest })
  // An update with a version would race with a controller.
  const changed = (edit: unknown, rest = {}) =>
    sample.hasController
      ? on('patch', { patchType: 'merge', body: edit, fieldManager: 'editor', ...rest })
      : on('update', { edit, fieldManager: 'editor', ...rest })
  const noted = (note: string) => ({ labels: { note }, annotations: { note } })
  const steps = [
    ...NAMES.map((other) => tried({ metadata: { name: other } })),
    ...[{ metadata: { finalizers: ['plain'] } }, ...(status ? [{ status }] : []), ...variants].map(tried),
    on('update', { body: object, dryRun: true }),
    applied(object, { dryRun: true }),
    on('create', { name: undefined, body: object, fieldManager: 'creator' }),
    applied(object, { force: true }),
    changed({ metadata: { labels: { note: 'a' } } }),
    changed({ metadata: { annotations: { note: 'a' } } }),
    ...changes.map((change) => changed(change)),
    changed({ metadata: { resourceVersion: null, ...noted('b') } }),
    ...(status
      ? [
          changed({ ...changes[0], metadata: noted('c'), status }, { subresource: 'status' }),
          applied(
            { ...object, metadata: { name, ...noted('d') }, status },
            { subresource: 'status', force: true },
          ),
          changed({ status: null }),
        ]
      : []),
    on('update', { body: object, dryRun: true, fieldManager: 'replacer' }),
    on('get'),
    on('delete', { body: { propagationPolicy: 'Foreground', dryRun: ['All'] } }),
    on('delete'),
  ]
  return { name: `${apiVersion} ${kind}`, steps: JSON.parse(JSON.stringify(steps)) }
}

/** Groups that are recorded in more depth elsewhere, and would double the size of this recording. */
const RECORDED_ELSEWHERE = /^(apps|autoscaling|batch|policy|events|coordination)\b/
const OTHER_CORE_KINDS = ['Endpoints', 'LimitRange', 'ResourceQuota']

/** For `npm run record:apiserver`. A controller's writes cannot be replayed. */
export default samples
  .filter(({ apiVersion, kind }) =>
    apiVersion === 'v1' ? OTHER_CORE_KINDS.includes(kind) : !RECORDED_ELSEWHERE.test(apiVersion),
  )
  .filter(({ hasController }) => !hasController)
  .map(lifecycleOf)
