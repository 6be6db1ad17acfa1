import { type Fields, isFields } from '../../../../../core/objects/json/fields.js'
import { type Metric, type MetricSource, SOURCES, type SourceName } from './metrics.js'

/** Whether a metric is a goal from the spec or a reading from the status. */
export type Side = 'target' | 'current'

const V1_ORDER = ['object', 'pods', 'resource', 'containerResource', 'external'] as const

function sourceToV1(name: SourceName, source: MetricSource, side: Side): Fields {
  const { value, averageValue, averageUtilization } = source[side] ?? {}
  const { name: metricName, selector } = source.metric ?? {}
  const [total, average] = [`${side}Value`, `${side}AverageValue`]
  switch (name) {
    case 'object':
      return { target: source.describedObject, metricName, [total]: value ?? '0', selector, averageValue }
    case 'pods':
      return { metricName, [average]: averageValue ?? '0', selector }
    case 'external':
      return {
        metricName,
        metricSelector: selector,
        [total]: value ?? (side === 'current' ? '0' : undefined),
        [average]: averageValue,
      }
    default:
      return {
        name: source.name,
        [`${side}AverageUtilization`]: averageUtilization,
        [average]: averageValue ?? (side === 'current' ? '0' : undefined),
        container: source.container,
      }
  }
}

function targetTypeOf(name: SourceName, { value, averageValue, averageUtilization }: Fields): string {
  if (name === 'object') return averageValue === undefined ? 'Value' : 'AverageValue'
  if (name === 'external') return value === undefined ? 'AverageValue' : 'Value'
  return averageUtilization === undefined ? 'AverageValue' : 'Utilization'
}

/** The result may have fields that its source lacks, which decoding drops. */
function sourceFromV1(name: SourceName, source: Fields, side: Side): Fields {
  const average = source[`${side}AverageValue`] ?? source.averageValue
  // A reading cannot leave out its average in this version, so a zero beside a utilization stands for none.
  const isFiller = average === '0' && source.currentAverageUtilization !== undefined
  const values = {
    value: source[`${side}Value`] ?? (name === 'object' ? '0' : undefined),
    averageValue: isFiller ? undefined : average,
    averageUtilization: source[`${side}AverageUtilization`],
  }
  return {
    name: source.name,
    container: source.container,
    describedObject: source.target,
    metric: { name: source.metricName, selector: source.selector ?? source.metricSelector },
    [side]: { type: targetTypeOf(name, values), ...values },
  }
}

export function metricToV1(metric: Metric, side: Side): Fields {
  const sources = V1_ORDER.map(
    (name) => [name, metric[name] && sourceToV1(name, metric[name], side)] as const,
  )
  return { type: metric.type, ...Object.fromEntries(sources) }
}

export function metricFromV1(metric: Fields, side: Side): Fields {
  const sources = SOURCES.map(
    (name) => [name, isFields(metric[name]) ? sourceFromV1(name, metric[name], side) : undefined] as const,
  )
  return { type: metric.type, ...Object.fromEntries(sources) }
}
