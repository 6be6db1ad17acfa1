import { own } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import { Verbatim, quote } from '../../contract/field-error.js'
import { defaultPodTemplate } from '../pod/template.js'
import type { KindRules, Draft } from '../../contract/kind-rules.js'
import { equivalent, specDiffers } from '../generic/equivalence.js'
import {
  type PodOwnerSpec,
  checkOwnerSelector,
  checkTemplateLabels,
  checkServingTemplate,
} from './pod-owner.js'
import { type CountRules, workloadValidation } from './replica-counts.js'
import { type RollingUpdate, checkCountOrShare, amountOf } from './percentages.js'
import type { Findings } from '../generic/findings.js'

interface DaemonSetSpec extends PodOwnerSpec {
  updateStrategy: { type?: string; rollingUpdate?: RollingUpdate }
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

function checkStrategy(found: Findings, { updateStrategy: strategy }: DaemonSetSpec): void {
  if (strategy.type === 'OnDelete') return
  if (strategy.type !== 'RollingUpdate')
    return found.notSupported('spec.updateStrategy', new Verbatim(strategy), ['RollingUpdate', 'OnDelete'])
  const path = 'spec.updateStrategy.rollingUpdate'
  const { maxUnavailable, maxSurge } = strategy.rollingUpdate ?? {}
  checkCountOrShare(found, `${path}.maxUnavailable`, maxUnavailable)
  checkCountOrShare(found, `${path}.maxSurge`, maxSurge)
  const surges = amountOf(maxSurge) !== 0
  if (surges !== (amountOf(maxUnavailable) !== 0)) return
  if (surges) found.invalid(`${path}.maxSurge`, maxSurge, 'may not be set when maxUnavailable is non-zero')
  else found.required(`${path}.maxUnavailable`, 'cannot be 0 when maxSurge is 0')
}

function setTemplateGeneration({ metadata }: Draft, generation: number): void {
  metadata.annotations = { ...metadata.annotations, [TEMPLATE_GENERATION]: String(generation) }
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
    setTemplateGeneration(draft, templateGenerationOf(draft))
  },
  prepare: (draft, { old }) => setTemplateGeneration(draft, nextTemplateGeneration(draft, old)),
  validate: workloadValidation<DaemonSetSpec>(COUNTS, (found, spec, old) => {
    if (old) found.unchanged('spec.selector', spec.selector, old.selector)
    if (spec.selector) checkOwnerSelector(found, spec, 'daemonset')
    checkTemplateLabels(found, spec)
    checkServingTemplate(found, spec.template, 'DaemonSet')
    found.noneNegative('spec', spec, ['minReadySeconds', 'revisionHistoryLimit'])
    checkStrategy(found, spec)
  }),
}
