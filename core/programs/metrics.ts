import { valueText } from '../objects/errors/value-text.js'
import { decode, listOf, nonEmptyText, refined, struct, text } from '../objects/codecs.js'
import { orThrow } from '../objects/errors/or-throw.js'
import type { MetricEffect, Program } from './effects.js'

export interface MetricOptions<Label extends string = string> {
  /** As Prometheus shows it, such as `databases_created_total`. */
  readonly name: string
  readonly help: string
  /** Each use gives a value for all of them. */
  readonly labels?: readonly Label[]
}

/** The last argument of a use, which a metric without labels does not have. */
export type MetricLabels<Label extends string> = [Label] extends [never]
  ? []
  : [labels: Readonly<Record<Label, string>>]

export interface Counter<Label extends string = never> {
  add(amount: number, ...labels: MetricLabels<Label>): Program<void>
}

export interface Gauge<Label extends string = never> {
  set(value: number, ...labels: MetricLabels<Label>): Program<void>
  /** Ends the series, as when the object that it is about has gone. */
  remove(...labels: MetricLabels<Label>): Program<void>
}

type Metric = MetricEffect['metric']
type Given = Readonly<Record<string, unknown>> | undefined

const identifier = (reserved: string) =>
  refined(text, (name) => {
    if (!/^[a-zA-Z_]\w*$/.test(name))
      return `must be letters, digits and underscores, with no digit first, not ${JSON.stringify(name)}`
    return name.startsWith(reserved) ? `must not start with ${reserved}, which is reserved` : undefined
  })

function define(type: Metric['type'], options: MetricOptions): Metric {
  const labels = refined(listOf(identifier('__')), (names) =>
    new Set(names).size < names.length ? 'must not name a label twice' : undefined,
  )
  const checked = orThrow(
    type,
    decode(struct({ name: identifier('fleetwright_'), help: nonEmptyText }, { labels }), options),
  )
  return { type, name: checked.name, help: checked.help, labels: (checked.labels ?? []).toSorted() }
}

function* record(metric: Metric, value: number | undefined, labels: Given): Program<void> {
  const isComplete = metric.labels.every((label) => typeof labels?.[label] === 'string')
  if (!isComplete || Object.keys(labels ?? {}).length > metric.labels.length) {
    const wanted = metric.labels.length > 0 ? `a text for just these: ${metric.labels.join(', ')}` : 'none'
    throw new TypeError(`${metric.type} ${metric.name}: labels must be ${wanted}`)
  }
  yield {
    type: 'metric',
    metric,
    value,
    labelValues: metric.labels.map((label) => labels?.[label] as string),
  }
}

/** A number that only grows, served by `start` at `/metrics`. Define it once, outside `reconcile`. */
export function counter<const Label extends string = never>(options: MetricOptions<Label>): Counter<Label> {
  const metric = define('counter', options)
  return {
    *add(amount, ...[labels]) {
      if (!Number.isFinite(amount) || amount < 0)
        throw new RangeError(
          `counter ${metric.name}: amount must be a finite number, 0 or more, not ${valueText(amount)}`,
        )
      yield* record(metric, amount, labels)
    },
  }
}

/** A number that is set, served by `start` at `/metrics` for as long as the process leads. */
export function gauge<const Label extends string = never>(options: MetricOptions<Label>): Gauge<Label> {
  const metric = define('gauge', options)
  return {
    *set(value, ...[labels]) {
      if (!Number.isFinite(value))
        throw new RangeError(`gauge ${metric.name}: value must be a finite number, not ${valueText(value)}`)
      yield* record(metric, value, labels)
    },
    remove: (...[labels]) => record(metric, undefined, labels),
  }
}
