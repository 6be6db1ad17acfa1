import type { Fields } from '../../../../core/objects/json/fields.js'
import { NO_ERRORS, Verbatim, forbidden, invalid } from '../../contract/field-error.js'
import { objectionsAt } from '../../validation/metadata.js'
import { dnsLabelObjections } from '../../validation/names.js'
import { defaultPodTemplate, validatePodTemplate } from '../pod/template.js'
import type { KindRules } from '../../contract/kind-rules.js'
import { type ClaimSpec, defaultClaim, validateClaimSpec } from '../storage/claim-spec.js'
import { type Errors, type IntOrPercent, noneNegative, notNegative, oneOf } from '../generic/checks.js'
import { equalExcept, specDiffers } from '../generic/equivalence.js'
import { selects } from '../generic/label-selector.js'
import {
  type PodTemplate,
  validateLongRunning,
  validateOwnerSelector,
  validateTemplateLabels,
} from './pod-owner.js'
import { type CountRules, validateCounts, withinReplicas } from './replica-counts.js'
import type { ReplicatedSpec } from './replica-set.js'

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

function validateStrategy({ updateStrategy }: StatefulSetSpec): Errors {
  const { type, rollingUpdate } = updateStrategy
  const path = 'spec.updateStrategy'
  if (type === 'RollingUpdate')
    return notNegative(`${path}.rollingUpdate.partition`, rollingUpdate?.partition)
  if (type !== 'OnDelete')
    return [invalid(path, new Verbatim(updateStrategy), "must be 'RollingUpdate' or 'OnDelete'")]
  return rollingUpdate
    ? [invalid(`${path}.rollingUpdate`, rollingUpdate, "only allowed for updateStrategy 'RollingUpdate'")]
    : NO_ERRORS
}

function validatePolicies({
  podManagementPolicy,
  persistentVolumeClaimRetentionPolicy,
}: StatefulSetSpec): Errors {
  const retention = Object.entries(persistentVolumeClaimRetentionPolicy ?? {}).flatMap(([key, value]) =>
    oneOf(`spec.persistentVolumeClaimRetentionPolicy.${key}`, value, ['Retain', 'Delete']),
  )
  if (podManagementPolicy === 'OrderedReady' || podManagementPolicy === 'Parallel') return retention
  return [
    invalid('spec.podManagementPolicy', podManagementPolicy, "must be 'OrderedReady' or 'Parallel'"),
    ...retention,
  ]
}

/** The template as the controller will complete it: each claim becomes a volume, in place of any namesake. */
function withClaimedVolumes({ template, volumeClaimTemplates }: StatefulSetSpec): PodTemplate {
  if (!volumeClaimTemplates) return template
  const names = new Set(volumeClaimTemplates.map(({ metadata }) => metadata.name ?? ''))
  const claimed = [...names].map((name) => ({ name, persistentVolumeClaim: { claimName: name } }))
  const others = ((template.spec.volumes ?? []) as Fields[]).filter(({ name }) => !names.has(name as string))
  return { ...template, spec: { ...template.spec, volumes: [...claimed, ...others] } }
}

const validateFixedParts = ({ serviceName, volumeClaimTemplates = [] }: StatefulSetSpec): Errors =>
  objectionsAt('spec.serviceName', serviceName, serviceName ? dnsLabelObjections(serviceName) : []).concat(
    volumeClaimTemplates.flatMap(({ spec }, index) =>
      validateClaimSpec(spec, `spec.volumeClaimTemplates[${index}].spec`),
    ),
  )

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
  validate(object, { old, subresource }) {
    if (subresource) return validateCounts(object, old, COUNTS)
    const spec = object.spec as StatefulSetSpec
    return validatePolicies(spec).concat(
      validateStrategy(spec),
      old ? NO_ERRORS : validateFixedParts(spec),
      noneNegative(spec, 'spec', ['replicas', 'minReadySeconds']),
      notNegative('spec.ordinals.start', spec.ordinals?.start),
      validateOwnerSelector(spec, 'statefulset'),
      selects(spec.selector, {}) === undefined
        ? invalid('spec.selector', new Verbatim(spec.selector), '')
        : validateTemplateLabels(spec),
      validatePodTemplate(withClaimedVolumes(spec), 'spec.template'),
      validateLongRunning(spec.template, 'StatefulSet'),
      old && !equalExcept(spec, old.spec as StatefulSetSpec, MUTABLE)
        ? forbidden('spec', ONLY_MUTABLE)
        : NO_ERRORS,
    )
  },
}
