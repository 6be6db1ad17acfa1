import { compareQuantities } from '../../../../../core/objects/quantity.js'
import { dnsLabelObjections, pathSegmentName } from '../../../validation/names.js'
import type { Findings } from '../../generic/findings.js'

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

function checkSegment(found: Findings, field: string, value: string | undefined, detail = ''): void {
  if (value) found.format(field, value, (text) => pathSegmentName(text, false))
  else found.required(field, detail)
}

export function checkReference(found: Findings, path: string, { kind, name }: TargetReference): void {
  checkSegment(found, `${path}.kind`, kind)
  checkSegment(found, `${path}.name`, name)
}

function checkTarget(found: Findings, path: string, target: MetricValues): void {
  const { type = '', averageUtilization } = target
  if (!type) found.required(`${path}.type`, 'must specify a metric target type')
  if (!['Utilization', 'Value', 'AverageValue'].includes(type))
    found.invalid(`${path}.type`, type, 'must be either Utilization, Value, or AverageValue')
  for (const key of ['value', 'averageValue'] as const) {
    if ((compareQuantities(target[key] ?? '1', '0') ?? 1) <= 0)
      found.invalid(`${path}.${key}`, target[key], 'must be positive')
  }
  found.positive(`${path}.averageUtilization`, averageUtilization)
}

function checkResourceSource(found: Findings, path: string, { name, target = {} }: MetricSource): void {
  if (!name) found.required(`${path}.name`, 'must specify a resource name')
  const at = `${path}.target`
  const [isRaw, isRelative] = [target.averageValue !== undefined, target.averageUtilization !== undefined]
  if (isRaw && isRelative)
    found.forbidden(`${at}.averageValue`, 'may not set both a target raw value and a target utilization')
  if (!isRaw && !isRelative)
    found.required(`${at}.averageUtilization`, 'must set either a target raw value or a target utilization')
}

function checkContainer(found: Findings, path: string, { name, container }: MetricSource): void {
  if (name && !/^(cpu|memory|ephemeral-storage)$|^hugepages-|\//.test(name))
    found.invalid(`${path}.name`, name, 'must be a standard resource for containers')
  if (container) found.format(`${path}.container`, container, dnsLabelObjections)
  else found.required(`${path}.container`, 'must specify a container')
}

function checkSource(found: Findings, path: string, name: SourceName, source: MetricSource): void {
  if (name === 'resource' || name === 'containerResource') {
    checkResourceSource(found, path, source)
    if (name === 'containerResource') checkContainer(found, path, source)
    return
  }
  const { value, averageValue } = source.target ?? {}
  checkSegment(found, `${path}.metric.name`, source.metric?.name, 'must specify a metric name')
  if (name === 'object') checkReference(found, `${path}.describedObject`, source.describedObject ?? {})
  if (name === 'pods' && !averageValue)
    found.required(`${path}.target.averageValue`, 'must specify a positive target averageValue')
  else if (!value && !averageValue)
    found.required(`${path}.target.averageValue`, 'must set either a target value or averageValue')
  if (name === 'external' && value && averageValue)
    found.forbidden(`${path}.target.value`, 'may not set both a target value for metric and a per-pod target')
}

export function checkMetric(found: Findings, path: string, metric: Metric): void {
  const { type } = metric
  if (!type) found.required(`${path}.type`, 'must specify a metric source type')
  found.oneOf(`${path}.type`, type, TYPES)
  const present = SOURCES.filter((name) => metric[name])
  const [first] = present
  if (first && metric[first]) {
    checkSource(found, `${path}.${first}`, first, metric[first])
    checkTarget(found, `${path}.${first}.target`, metric[first].target ?? {})
  }
  const expected = SOURCES.find((name) => TYPES.includes(type) && name.toLowerCase() === type.toLowerCase())
  if (expected && !metric[expected])
    found.required(`${path}.${expected}`, 'must populate information for the given metric source')
  for (const name of present.length > 1 ? present : [])
    if (name !== expected) found.forbidden(`${path}.${name}`, 'must populate the given metric source only')
}
