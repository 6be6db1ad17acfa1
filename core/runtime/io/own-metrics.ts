import type { MetricEffect } from '../../programs/effects.js'

/** A label that names objects would otherwise grow without end. */
const MAX_SERIES = 10_000

interface Series {
  readonly labels: Readonly<Record<string, string>>
  readonly value: number
}

type Metric = MetricEffect['metric']

interface Family {
  readonly metric: Metric
  readonly series: Map<string, Series>
  hasOverflowed: boolean
}

const shapeOf = ({ type, labels }: Metric): string => `a ${type} with the labels [${labels.join(', ')}]`

/** The counters and gauges that controllers have defined and used. */
export class OwnMetrics {
  private readonly families = new Map<string, Family>()

  record({ metric, labelValues, value }: MetricEffect, warn: (message: string) => void): void {
    const family = this.families.get(metric.name) ?? { metric, series: new Map(), hasOverflowed: false }
    if (family.metric !== metric && shapeOf(family.metric) !== shapeOf(metric))
      throw new TypeError(`${metric.type} ${metric.name}: the name is taken by ${shapeOf(family.metric)}`)
    this.families.set(metric.name, family)
    const series: Family['series'] = family.series
    const key = labelValues.map((each) => `${each.length} ${each}`).join('')
    if (value === undefined) return void series.delete(key)
    const known = series.get(key)
    if (!known && series.size >= MAX_SERIES) {
      if (!family.hasOverflowed)
        warn(`${metric.type} ${metric.name} has ${MAX_SERIES} series, so new ones are dropped`)
      return void (family.hasOverflowed = true)
    }
    const labels =
      known?.labels ?? Object.fromEntries(metric.labels.map((each, i) => [each, labelValues[i] ?? '']))
    series.set(key, { labels, value: metric.type === 'counter' ? (known?.value ?? 0) + value : value })
  }

  /** Nothing keeps a gauge true once the controllers have stopped. */
  dropGauges(): void {
    for (const { metric, series } of this.families.values()) if (metric.type === 'gauge') series.clear()
  }

  /** Of the series that have these labels; undefined if none has. */
  total(name: string, labels: Series['labels']): number | undefined {
    const matching = [...(this.families.get(name)?.series.values() ?? [])].filter((series) =>
      Object.entries(labels).every(([label, value]) => series.labels[label] === value),
    )
    return matching.length === 0 ? undefined : matching.reduce((sum, { value }) => sum + value, 0)
  }

  all(): readonly (Metric & { readonly series: readonly Series[] })[] {
    return [...this.families.values()].map(({ metric, series }) => ({
      ...metric,
      series: [...series.values()],
    }))
  }
}
