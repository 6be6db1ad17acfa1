import type { KubeObject, Labels } from '../../../../core/objects/object.js'
import type { LabelSelector } from '../../../../core/objects/selectors.js'
import { Verbatim, invalid, type FieldError } from '../../contract/field-error.js'
import { dnsLabelObjections } from '../../validation/names.js'
import type { Write } from '../../contract/kind-rules.js'
import { selects, checkSelector } from '../generic/label-selector.js'
import type { Findings } from '../generic/findings.js'
import { checkPodTemplate } from '../pod/template.js'

export interface PodTemplate {
  metadata: { labels?: Labels; annotations?: Labels }
  spec: { restartPolicy?: string; activeDeadlineSeconds?: number; [field: string]: unknown }
}

/** The part of a spec that every kind with pods of its own shares. */
export interface PodOwnerSpec {
  selector?: LabelSelector | null
  template: PodTemplate
  minReadySeconds?: number
  revisionHistoryLimit?: number
}

export const labelMismatch = ({ metadata }: PodTemplate): FieldError =>
  invalid('spec.template.metadata.labels', metadata.labels, '`selector` does not match template `labels`')

export function checkTemplateLabels(found: Findings, { selector, template }: PodOwnerSpec): void {
  if (selects(selector, template.metadata.labels) === false) found.add(labelMismatch(template))
}

/** A selector must be there, well formed and not empty. */
export function checkOwnerSelector(found: Findings, { selector }: PodOwnerSpec, noun: string): void {
  if (!selector) found.required('spec.selector')
  else if (selector.matchLabels || selector.matchExpressions) checkSelector(found, 'spec.selector', selector)
  else found.invalid('spec.selector', new Verbatim(selector), `empty selector is invalid for ${noun}`)
}

/** Checks the template of pods that serve: they must restart, and have no deadline. */
export function checkServingTemplate(found: Findings, template: PodTemplate, kind: string): void {
  const path = 'spec.template.spec'
  checkPodTemplate(found, 'spec.template', template)
  found.oneOf(`${path}.restartPolicy`, template.spec.restartPolicy, ['Always'])
  if (template.spec.activeDeadlineSeconds !== undefined)
    found.forbidden(`${path}.activeDeadlineSeconds`, `activeDeadlineSeconds in ${kind} is not Supported`)
}

export function podNameWarnings({ metadata }: KubeObject, { old }: Write): readonly string[] {
  const objections = old ? [] : dnsLabelObjections(metadata.name)
  if (objections.length === 0) return objections
  return [
    `metadata.name: this is used in Pod names and hostnames, which can result in surprising behavior; a DNS label is recommended: [${objections.join(' ')}]`,
  ]
}
