import { own } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import { NO_ERRORS, Verbatim, invalid, notSupported, quote, required } from '../../contract/field-error.js'
import { defaultPodTemplate, validatePodTemplate } from '../pod/template.js'
import type { KindRules } from '../../contract/kind-rules.js'
import {
  type Errors,
  type IntOrPercent,
  amountOf,
  countOrShare,
  noneNegative,
  unchanged,
} from '../generic/checks.js'
import { equivalent, specDiffers } from '../generic/equivalence.js'
import {
  type PodOwnerSpec,
  validateLongRunning,
  validateOwnerSelector,
  validateTemplateLabels,
} from './pod-owner.js'
import { type CountRules, validateCounts } from './replica-counts.js'

interface DaemonSetSpec extends PodOwnerSpec {
  updateStrategy: {
    type?: string
    rollingUpdate?: { maxUnavailable?: IntOrPercent; maxSurge?: IntOrPercent }
  }
}

const TEMPLATE_GENERATION = 'deprecated.daemonset.template.generation'
const COUNTS: CountRules = {
  notNegative: [
    'currentNumberScheduled',
    'numberMisscheduled',
    'desiredNumberScheduled',
    'numberReady',
    'observedGeneration',
    'updatedNumberScheduled',
    'numberAvailable',
    'numberUnavailable',
    'collisionCount',
  ],
  limits: [],
}

const templateGenerationOf = ({ metadata }: KubeObject): number =>
  Number(own(metadata.annotations, TEMPLATE_GENERATION) ?? 0)

function nextTemplateGeneration(next: KubeObject, old: KubeObject | undefined): number {
  if (!old) return Math.max(1, templateGenerationOf(next))
  const isSame = equivalent((next.spec as DaemonSetSpec).template, (old.spec as DaemonSetSpec).template)
  return templateGenerationOf(old) + (isSame ? 0 : 1)
}

function validateStrategy({ updateStrategy }: DaemonSetSpec): Errors {
  if (updateStrategy.type === 'OnDelete') return NO_ERRORS
  if (updateStrategy.type !== 'RollingUpdate') {
    return [notSupported('spec.updateStrategy', new Verbatim(updateStrategy), ['RollingUpdate', 'OnDelete'])]
  }
  const path = 'spec.updateStrategy.rollingUpdate'
  const { maxUnavailable, maxSurge } = updateStrategy.rollingUpdate ?? {}
  const errors = countOrShare(`${path}.maxUnavailable`, maxUnavailable).concat(
    countOrShare(`${path}.maxSurge`, maxSurge),
  )
  const surges = amountOf(maxSurge) !== 0
  if (surges !== (amountOf(maxUnavailable) !== 0)) return errors
  return errors.concat(
    surges
      ? invalid(`${path}.maxSurge`, maxSurge, 'may not be set when maxUnavailable is non-zero')
      : required(`${path}.maxUnavailable`, 'cannot be 0 when maxSurge is 0'),
  )
}

export const daemonSetRules: KindRules = {
  raisesGeneration: specDiffers,
  unreadable({ metadata }) {
    const sent = own(metadata.annotations, TEMPLATE_GENERATION) ?? '0'
    return /^[-+]?\d+$/.test(sent)
      ? undefined
      : `annotation ${TEMPLATE_GENERATION} must be an integer, not ${quote(sent)}`
  },
  defaults(draft) {
    const spec = draft.spec as DaemonSetSpec
    const strategy = spec.updateStrategy
    strategy.type ??= 'RollingUpdate'
    if (strategy.type === 'RollingUpdate')
      strategy.rollingUpdate = { maxUnavailable: 1, maxSurge: 0, ...strategy.rollingUpdate }
    else if (strategy.rollingUpdate)
      strategy.rollingUpdate = { maxUnavailable: 0, maxSurge: 0, ...strategy.rollingUpdate }
    spec.revisionHistoryLimit ??= 10
    defaultPodTemplate(spec.template)
    // The server keeps this number outside the annotations, and shows it there whenever it writes them.
    draft.metadata.annotations = {
      ...draft.metadata.annotations,
      [TEMPLATE_GENERATION]: String(templateGenerationOf(draft)),
    }
  },
  prepare(draft, { old }) {
    const generation = String(nextTemplateGeneration(draft, old))
    draft.metadata.annotations = { ...draft.metadata.annotations, [TEMPLATE_GENERATION]: generation }
  },
  validate(object, { old, subresource }) {
    if (subresource) return validateCounts(object, old, COUNTS)
    const spec = object.spec as DaemonSetSpec
    return NO_ERRORS.concat(
      old ? unchanged('spec.selector', spec.selector, (old.spec as DaemonSetSpec).selector) : NO_ERRORS,
      spec.selector ? validateOwnerSelector(spec, 'daemonset') : NO_ERRORS,
      validateTemplateLabels(spec),
      validatePodTemplate(spec.template, 'spec.template'),
      validateLongRunning(spec.template, 'DaemonSet'),
      noneNegative(spec, 'spec', ['minReadySeconds', 'revisionHistoryLimit']),
      validateStrategy(spec),
    )
  },
}
