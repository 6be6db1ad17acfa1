import { compareQuantities } from '../../../../../core/objects/quantity.js'
import {
  type FieldError,
  NO_ERRORS,
  forbidden,
  invalid,
  notSupported,
  required,
} from '../../../contract/field-error.js'
import { objectionsAt } from '../../../validation/metadata.js'
import { dnsLabelObjections, pathSegmentName } from '../../../validation/names.js'
import type { Errors } from '../../generic/checks.js'

export interface TargetReference {
  readonly kind?: string
  readonly name?: string
  readonly apiVersion?: string
}

export interface MetricValues {
  readonly type?: string
  readonly value?: string
  readonly averageValue?: string
  readonly averageUtilization?: number
}

export interface MetricSource {
  readonly name?: string
  readonly container?: string
  readonly describedObject?: TargetReference
  readonly metric?: { readonly name?: string; readonly selector?: unknown }
  readonly target?: MetricValues
  readonly current?: MetricValues
}

export const SOURCES = ['object', 'external', 'pods', 'resource', 'containerResource'] as const
export type SourceName = (typeof SOURCES)[number]
export type Metric = { readonly type: string } & { readonly [Name in SourceName]?: MetricSource }

const TYPES = ['ContainerResource', 'External', 'Object', 'Pods', 'Resource']

export const cpuMetric = (averageUtilization: number): Metric => ({
  type: 'Resource',
  resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization } },
})

const validateSegment = (field: string, value: string | undefined, detail = ''): Errors =>
  value ? objectionsAt(field, value, pathSegmentName(value, false)) : [required(field, detail)]

export const validateReference = ({ kind, name }: TargetReference, path: string): Errors =>
  validateSegment(`${path}.kind`, kind).concat(validateSegment(`${path}.name`, name))

function validateTarget(target: MetricValues, path: string): Errors {
  const { type = '', averageUtilization } = target
  const errors: FieldError[] = []
  if (!type) errors.push(required(`${path}.type`, 'must specify a metric target type'))
  if (!['Utilization', 'Value', 'AverageValue'].includes(type)) {
    errors.push(invalid(`${path}.type`, type, 'must be either Utilization, Value, or AverageValue'))
  }
  for (const key of ['value', 'averageValue'] as const) {
    if ((compareQuantities(target[key] ?? '1', '0') ?? 1) <= 0)
      errors.push(invalid(`${path}.${key}`, target[key], 'must be positive'))
  }
  if (averageUtilization !== undefined && averageUtilization < 1) {
    errors.push(invalid(`${path}.averageUtilization`, averageUtilization, 'must be greater than 0'))
  }
  return errors
}

function validateResourceSource({ name, target = {} }: MetricSource, path: string): Errors {
  const errors = name ? [] : [required(`${path}.name`, 'must specify a resource name')]
  const isRaw = target.averageValue !== undefined
  if (isRaw !== (target.averageUtilization !== undefined)) return errors
  return errors.concat(
    isRaw
      ? forbidden(
          `${path}.target.averageValue`,
          'may not set both a target raw value and a target utilization',
        )
      : required(
          `${path}.target.averageUtilization`,
          'must set either a target raw value or a target utilization',
        ),
  )
}

function validateContainer({ name, container }: MetricSource, path: string): Errors {
  const isKnown = !name || /^(cpu|memory|ephemeral-storage)$|^hugepages-|\//.test(name)
  return (
    isKnown ? NO_ERRORS : [invalid(`${path}.name`, name, 'must be a standard resource for containers')]
  ).concat(
    container
      ? objectionsAt(`${path}.container`, container, dnsLabelObjections(container))
      : required(`${path}.container`, 'must specify a container'),
  )
}

function validateSource(name: SourceName, source: MetricSource, path: string): Errors {
  if (name === 'resource') return validateResourceSource(source, path)
  if (name === 'containerResource')
    return validateResourceSource(source, path).concat(validateContainer(source, path))
  const { value, averageValue } = source.target ?? {}
  const errors = [
    ...validateSegment(`${path}.metric.name`, source.metric?.name, 'must specify a metric name'),
  ]
  if (name === 'object')
    errors.push(...validateReference(source.describedObject ?? {}, `${path}.describedObject`))
  if (!averageValue && (name === 'pods' || !value)) {
    const detail =
      name === 'pods'
        ? 'must specify a positive target averageValue'
        : 'must set either a target value or averageValue'
    errors.push(required(`${path}.target.averageValue`, detail))
  }
  if (name === 'external' && value && averageValue) {
    errors.push(
      forbidden(`${path}.target.value`, 'may not set both a target value for metric and a per-pod target'),
    )
  }
  return errors
}

export function validateMetric(metric: Metric, path: string): Errors {
  const { type } = metric
  const errors: FieldError[] = type ? [] : [required(`${path}.type`, 'must specify a metric source type')]
  if (!TYPES.includes(type)) errors.push(notSupported(`${path}.type`, type, TYPES))
  const present = SOURCES.filter((name) => metric[name])
  const [first] = present
  const source = first && metric[first]
  if (first && source) {
    errors.push(
      ...validateSource(first, source, `${path}.${first}`),
      ...validateTarget(source.target ?? {}, `${path}.${first}.target`),
    )
  }
  const expected = SOURCES.find((name) => TYPES.includes(type) && name.toLowerCase() === type.toLowerCase())
  if (expected && !metric[expected]) {
    errors.push(required(`${path}.${expected}`, 'must populate information for the given metric source'))
  }
  for (const name of present.length > 1 ? present : []) {
    if (name !== expected)
      errors.push(forbidden(`${path}.${name}`, 'must populate the given metric source only'))
  }
  return errors
}
