import type { KubeObject, Labels } from '../../../../core/objects/object.js'
import type { LabelSelector } from '../../../../core/objects/selectors.js'
import { NO_ERRORS, Verbatim, forbidden, invalid, required } from '../../contract/field-error.js'
import { dnsLabelObjections } from '../../validation/names.js'
import type { Write } from '../../contract/kind-rules.js'
import { type Errors, oneOf } from '../generic/checks.js'
import { selects, validateSelector } from '../generic/label-selector.js'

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

export const labelMismatch = ({ metadata }: PodTemplate): Errors => [
  invalid('spec.template.metadata.labels', metadata.labels, '`selector` does not match template `labels`'),
]

export const validateTemplateLabels = ({ selector, template }: PodOwnerSpec): Errors =>
  selects(selector, template.metadata.labels) === false ? labelMismatch(template) : NO_ERRORS

/** A selector must be there, well formed and not empty. */
export function validateOwnerSelector({ selector }: PodOwnerSpec, noun: string): Errors {
  if (!selector) return [required('spec.selector')]
  return selector.matchLabels || selector.matchExpressions
    ? validateSelector(selector, 'spec.selector')
    : [invalid('spec.selector', new Verbatim(selector), `empty selector is invalid for ${noun}`)]
}

/** Pods that serve must restart, and have no deadline. */
export function validateLongRunning({ spec }: PodTemplate, kind: string): Errors {
  const detail = `activeDeadlineSeconds in ${kind} is not Supported`
  return oneOf('spec.template.spec.restartPolicy', spec.restartPolicy, ['Always']).concat(
    spec.activeDeadlineSeconds === undefined
      ? NO_ERRORS
      : forbidden('spec.template.spec.activeDeadlineSeconds', detail),
  )
}

export function podNameWarnings({ metadata }: KubeObject, { old }: Write): readonly string[] {
  const objections = old ? [] : dnsLabelObjections(metadata.name)
  if (objections.length === 0) return objections
  return [
    `metadata.name: this is used in Pod names and hostnames, which can result in surprising behavior; a DNS label is recommended: [${objections.join(' ')}]`,
  ]
}
