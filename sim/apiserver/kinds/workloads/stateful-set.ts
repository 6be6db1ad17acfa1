import type { Fields } from '../../../../core/objects/json/fields.js'
import { Verbatim } from '../../contract/field-error.js'
import { dnsLabelObjections } from '../../validation/names.js'
import { defaultPodTemplate } from '../pod/template.js'
import type { KindRules } from '../../contract/kind-rules.js'
import { type ClaimSpec, defaultClaim, checkClaimSpec } from '../storage/claim-spec.js'
import { equalExcept, specDiffers } from '../generic/equivalence.js'
import { selects } from '../generic/label-selector.js'
import {
  type PodTemplate,
  checkOwnerSelector,
  checkTemplateLabels,
  checkServingTemplate,
} from './pod-owner.js'
import { type CountRules, withinReplicas, workloadValidation } from './replica-counts.js'
import type { ReplicatedSpec } from './replica-set.js'
import type { IntOrPercent } from './percentages.js'
import type { Findings } from '../generic/findings.js'

interface StatefulSetSpec extends ReplicatedSpec {
  serviceName: string
  podManagementPolicy?: string
  updateStrategy: { type?: string; rollingUpdate?: { partition?: number; maxUnavailable?: IntOrPercent } }
  persistentVolumeClaimRetentionPolicy?: { whenDeleted?: string; whenScaled?: string }
  volumeClaimTemplates?: { metadata: { name?: string }; spec: ClaimSpec; [field: string]: unknown }[]
  ordinals?: { start: number }
}

const PARTS = ['readyReplicas', 'currentReplicas', 'updatedReplicas', 'availableReplicas']
const COUNTS: CountRules = {
  notNegative: ['replicas', ...PARTS, 'observedGeneration', 'collisionCount'],
  limits: [...withinReplicas(...PARTS), ['availableReplicas', 'readyReplicas', 'status.readyReplicas']],
}
const MUTABLE = [
  'replicas',
  'ordinals',
  'template',
  'updateStrategy',
  'revisionHistoryLimit',
  'persistentVolumeClaimRetentionPolicy',
  'minReadySeconds',
]
const ONLY_MUTABLE = `updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', 'updateStrategy', 'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' are forbidden`

function checkStrategy(found: Findings, { updateStrategy }: StatefulSetSpec): void {
  const { type, rollingUpdate } = updateStrategy
  const path = 'spec.updateStrategy'
  if (type === 'RollingUpdate') found.notNegative(`${path}.rollingUpdate.partition`, rollingUpdate?.partition)
  else if (type !== 'OnDelete')
    found.invalid(path, new Verbatim(updateStrategy), "must be 'RollingUpdate' or 'OnDelete'")
  else if (rollingUpdate)
    found.invalid(`${path}.rollingUpdate`, rollingUpdate, "only allowed for updateStrategy 'RollingUpdate'")
}

function checkPolicies(found: Findings, spec: StatefulSetSpec): void {
  const policy = spec.podManagementPolicy
  if (policy !== 'OrderedReady' && policy !== 'Parallel')
    found.invalid('spec.podManagementPolicy', policy, "must be 'OrderedReady' or 'Parallel'")
  for (const [key, value] of Object.entries(spec.persistentVolumeClaimRetentionPolicy ?? {}))
    found.oneOf(`spec.persistentVolumeClaimRetentionPolicy.${key}`, value, ['Retain', 'Delete'])
}

/** The template as the controller will complete it: each claim becomes a volume, in place of any namesake. */
function withClaimedVolumes({ template, volumeClaimTemplates }: StatefulSetSpec): PodTemplate {
  if (!volumeClaimTemplates) return template
  const names = new Set(volumeClaimTemplates.map(({ metadata }) => metadata.name ?? ''))
  const claimed = [...names].map((name) => ({ name, persistentVolumeClaim: { claimName: name } }))
  const others = ((template.spec.volumes ?? []) as Fields[]).filter(({ name }) => !names.has(name as string))
  return { ...template, spec: { ...template.spec, volumes: [...claimed, ...others] } }
}

function checkFixedParts(found: Findings, { serviceName, volumeClaimTemplates }: StatefulSetSpec): void {
  if (serviceName) found.format('spec.serviceName', serviceName, dnsLabelObjections)
  for (const [index, { spec }] of (volumeClaimTemplates ?? []).entries())
    checkClaimSpec(found, `spec.volumeClaimTemplates[${index}].spec`, spec)
}

export const statefulSetRules: KindRules = {
  raisesGeneration: specDiffers,
  defaults(draft) {
    const spec = draft.spec as StatefulSetSpec
    const strategy = spec.updateStrategy
    spec.replicas ??= 1
    spec.podManagementPolicy ??= 'OrderedReady'
    if (!strategy.type) strategy.rollingUpdate ??= {}
    strategy.type ??= 'RollingUpdate'
    if (strategy.rollingUpdate && strategy.type === 'RollingUpdate') strategy.rollingUpdate.partition ??= 0
    spec.revisionHistoryLimit ??= 10
    spec.persistentVolumeClaimRetentionPolicy = {
      whenDeleted: 'Retain',
      whenScaled: 'Retain',
      ...spec.persistentVolumeClaimRetentionPolicy,
    }
    for (const claim of spec.volumeClaimTemplates ?? []) {
      defaultClaim(Object.assign(claim, { kind: 'PersistentVolumeClaim', apiVersion: 'v1' }))
    }
    defaultPodTemplate(spec.template)
  },
  prepare(draft) {
    const spec = draft.spec as StatefulSetSpec
    // `maxUnavailable` is behind a feature gate that is off.
    const { maxUnavailable, ...rollingUpdate } = spec.updateStrategy.rollingUpdate ?? {}
    if (maxUnavailable !== undefined)
      draft.spec = { ...spec, updateStrategy: { ...spec.updateStrategy, rollingUpdate } }
  },
  validate: workloadValidation<StatefulSetSpec>(COUNTS, (found, spec, old) => {
    checkPolicies(found, spec)
    checkStrategy(found, spec)
    if (!old) checkFixedParts(found, spec)
    found.noneNegative('spec', spec, ['replicas', 'minReadySeconds'])
    found.notNegative('spec.ordinals.start', spec.ordinals?.start)
    checkOwnerSelector(found, spec, 'statefulset')
    if (selects(spec.selector, {}) !== undefined) checkTemplateLabels(found, spec)
    else found.invalid('spec.selector', new Verbatim(spec.selector), '')
    checkServingTemplate(found, withClaimedVolumes(spec), 'StatefulSet')
    if (old && !equalExcept(spec, old, MUTABLE)) found.forbidden('spec', ONLY_MUTABLE)
  }),
}
