import { Counter, Gauge, Histogram, Registry } from 'prom-client'
import type { Statistics } from '../../core/runtime/io/statistics.js'
import { countPlacements } from './placement-counts.js'

const BUCKETS_SECONDS = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10]
const LONG_BUCKETS_SECONDS = [...BUCKETS_SECONDS, 30, 60]
const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)

const escaped = (text: string): string => text.replace(/[\\\n]/g, (char) => (char === '\n' ? '\\n' : '\\\\'))

/** Written out here, since prom-client takes two series for one if a label's value has a comma and a colon. */
function ownMetricsText(statistics: Statistics | undefined): string {
  const lines = (statistics?.metrics.all() ?? []).flatMap(({ name, help, type, series }) => [
    '',
    `# HELP ${name} ${escaped(help)}`,
    `# TYPE ${name} ${type}`,
    ...series.map(({ labels, value }) => {
      const pairs = Object.entries(labels).map(
        ([label, text]) => `${label}="${escaped(text).replaceAll('"', '\\"')}"`,
      )
      return `${name}${pairs.length > 0 ? `{${pairs.join(',')}}` : ''} ${value}`
    }),
  ])
  return lines.map((line) => `${line}\n`).join('')
}

/** Prometheus metrics, in a registry of their own. No built-in label names an object, so their number is bounded. */
export class Metrics {
  private readonly registry = new Registry()
  readonly contentType: string = this.registry.contentType
  private readonly leader = new Gauge(this.named('leader', '1 while this process runs the controllers.'))
  private readonly members = new Gauge(this.named('members', 'Members in the configuration in force.'))
  private readonly configCurrent = new Gauge(
    this.named('config_current', '0 while the configuration file holds an edit that was refused.'),
  )
  private readonly reachable = new Gauge(
    this.named('cluster_reachable', '1 if the leader gets answers from the cluster.', 'cluster'),
  )
  private readonly placements = new Gauge(
    this.named('placements', 'Placements of both kinds, as the leader sees them.', 'condition', 'status'),
  )
  private readonly outage = new Gauge(
    this.named('cluster_outage', '1 while the cluster is out of reach for this cause.', 'cluster', 'cause'),
  )
  private readonly relists = new Counter(
    this.named('relists_total', 'Lists that caches made after their first.', 'cluster'),
  )
  private readonly queueDepth = new Gauge(
    this.named('queue_depth', 'Targets queued or running.', 'controller'),
  )
  private readonly passes = new Counter(
    this.named('reconciles_total', 'Finished reconciles.', 'controller', 'result'),
  )
  private readonly passSeconds = new Counter(
    this.named('reconcile_seconds_total', 'Time spent in reconciles.', 'controller'),
  )
  private readonly events = new Counter(this.named('events_total', 'What became of events.', 'outcome'))
  private readonly requests = new Counter(
    this.named('requests_total', 'API requests; code 0 is no answer.', 'cluster', 'verb', 'code'),
  )
  private readonly requestSeconds = new Histogram({
    ...this.named('request_duration_seconds', 'API requests, their wait in the queue included.', 'cluster'),
    buckets: BUCKETS_SECONDS,
  })
  private readonly passDurations = new Histogram({
    ...this.named('reconcile_duration_seconds', 'Finished reconciles.', 'controller'),
    buckets: LONG_BUCKETS_SECONDS,
  })
  private readonly callDurations = new Histogram({
    ...this.named('call_duration_seconds', 'Calls to outside services.', 'service', 'result'),
    buckets: LONG_BUCKETS_SECONDS,
  })

  countPass(controller: string, durationMs: number): void {
    this.passDurations.observe({ controller }, durationMs / 1000)
  }

  countCall(service: string, succeeded: boolean, durationMs: number): void {
    this.callDurations.observe({ service, result: succeeded ? 'succeeded' : 'failed' }, durationMs / 1000)
  }

  countRequest(cluster: string, verb: string, code: number, durationMs: number): void {
    this.requests.inc({ cluster, verb, code })
    this.requestSeconds.observe({ cluster }, durationMs / 1000)
  }

  render(statistics: Statistics | undefined, members: number, configCurrent: boolean): Promise<string> {
    this.leader.set(Number(statistics?.leading ?? false))
    this.members.set(members)
    this.configCurrent.set(Number(configCurrent))
    this.placements.reset()
    for (const { labels, count } of statistics ? countPlacements(statistics.cachedOnHub) : [])
      this.placements.set(labels, count)
    if (statistics) this.copy(statistics)
    return this.registry.metrics().then((text) => text + ownMetricsText(statistics))
  }

  private copy({ reachable, outages, relists, queueDepths, passes, events }: Statistics): void {
    for (const each of [
      this.reachable,
      this.outage,
      this.relists,
      this.queueDepth,
      this.passes,
      this.passSeconds,
      this.events,
    ])
      each.reset()
    for (const [cluster, answers] of reachable) this.reachable.set({ cluster }, Number(answers))
    for (const [cluster, cause] of outages) this.outage.set({ cluster, cause }, 1)
    for (const cluster of new Set([...reachable.keys(), ...relists.keys()]))
      this.relists.inc({ cluster }, relists.get(cluster) ?? 0)
    for (const [controller, depth] of queueDepths) this.queueDepth.set({ controller }, depth)
    for (const [controller, { totalMs, ...results }] of passes) {
      this.passSeconds.inc({ controller }, totalMs / 1000)
      for (const [result, count] of Object.entries(results)) this.passes.inc({ controller, result }, count)
    }
    for (const [outcome, count] of Object.entries({ ...events }))
      this.events.inc({ outcome: snakeCase(outcome) }, count)
  }

  private named(name: string, help: string, ...labelNames: string[]) {
    return { name: `fleetwright_${name}`, help, labelNames, registers: [this.registry] }
  }
}
