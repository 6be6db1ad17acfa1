import { valueAt } from '../../core/objects/json/fields.js'
import { identityOf, type KubeObject } from '../../core/objects/object.js'
import { describeRequest } from '../../core/programs/request-error.js'
import { isWrite, type ResourceRequest, succeeded } from '../../core/programs/wire.js'
import type { AnsweredRequest } from '../../sim/scenario/results/journal.js'
import type { Moment } from '../../sim/scenario/player.js'
import { Scrubber } from '../../sim/scenario/results/secrets.js'
import { stringifyJson } from '../../core/objects/json/json-text.js'
import { describeStep } from '../../sim/scenario/results/explain.js'

/** A browser copes with this many, and the last ones explain a failure. */
const MAX_MARKS = 4_000
const FAULTS_NAMING_A_CLUSTER = ['partition', 'heal', 'expireWatches']
const FAULTS_IN_A_CLUSTER = [
  'lagWatch',
  'staleReads',
  'failRequests',
  'delayRequests',
  'mutate',
  'stopNode',
  'startNode',
  'failPods',
]

export type Shape =
  | 'step'
  | 'fault'
  | 'crash'
  | 'user'
  | 'write'
  | 'call'
  | 'system'
  | 'delete'
  | 'refused'
  | 'event'
  | 'warning'

export interface Mark {
  readonly atMs: number
  readonly shape: Shape
  /** Absent in the lane of steps, and for a crash, which crosses every lane. */
  readonly cluster?: string
  readonly title: string
  readonly note?: string
  readonly step?: number
  readonly change?: { readonly kind: string; readonly before: unknown; readonly after: unknown }
}

/** Gathers what a report shows of one run. Its text is whole: pass it through `scrubber`. */
export class Timeline {
  readonly scrubber = new Scrubber()
  readonly clusters: Set<string>
  omitted = 0
  private kept: Mark[] = []
  private readonly lastSeen = new Map<string, KubeObject>()
  private started = false

  constructor(clusters: readonly string[]) {
    this.clusters = new Set(clusters)
  }

  marks(): readonly Mark[] {
    this.omitted += this.kept.splice(0, Math.max(0, this.kept.length - MAX_MARKS)).length
    return this.kept
  }

  readonly observe = (moment: Moment): void => {
    const { atMs } = moment
    if (moment.type === 'step') this.step(moment)
    else if (moment.type === 'request' && isWrite(moment.request))
      this.write(moment, moment.request as ResourceRequest)
    else if (moment.type === 'call') this.call(moment)
    else if (moment.type === 'randomText') this.scrubber.remember(moment.text)
    else if (moment.type === 'fleet')
      this.add({
        atMs,
        shape: moment.cluster ? 'fault' : 'crash',
        cluster: moment.cluster,
        title: moment.message,
      })
  }

  private call({ atMs, service, input, durationMs, failure }: Extract<Moment, { type: 'call' }>): void {
    const outcome = failure
      ? `failed after ${durationMs} ms: ${failure.message}`
      : `answered after ${durationMs} ms`
    const note = `${stringifyJson(this.scrubber.scrubValue(input))}\n${outcome}`
    this.add({
      atMs,
      shape: failure ? 'refused' : 'call',
      cluster: `service ${service}`,
      title: `call ${service}`,
      note,
    })
  }

  private step(step: Extract<Moment, { type: 'step' }>): void {
    const { atMs, number, verb, summary, name, cluster } = step
    this.started = true
    const title = `step ${number}: ${describeStep({ ...step, name: undefined })}`
    this.add({ atMs, shape: 'step', step: number, title, note: name })
    const [hub] = this.clusters
    if (FAULTS_NAMING_A_CLUSTER.includes(verb))
      this.add({ atMs, shape: 'fault', cluster: summary.slice(verb.length + 1), title })
    if (FAULTS_IN_A_CLUSTER.includes(verb)) this.add({ atMs, shape: 'fault', cluster: cluster ?? hub, title })
  }

  private write({ atMs, actor, cluster, response }: AnsweredRequest, request: ResourceRequest): void {
    const { kind } = request
    this.scrubber.learn(request)
    // Heartbeats would bury everything else, and so would the CRDs that every run installs.
    if (kind === 'Lease' || (!this.started && actor === 'user')) return
    const title = `${actor}: ${describeRequest(request)}`
    if (!succeeded(response)) {
      const note = `${response.status || 'no answer'}: ${String(valueAt(response.body, 'message'))}`
      return this.add({ atMs, shape: 'refused', cluster, title, note })
    }
    const stored = valueAt(response.body, 'kind') === kind ? (response.body as KubeObject) : undefined
    if (stored && kind === 'Event') return this.add({ atMs, cluster, ...eventMark(stored) })
    const key = `${cluster} ${identityOf(stored ?? { ...request, name: request.name ?? '' })}`
    const isDelete = request.verb === 'delete'
    const after = isDelete && !stored?.metadata.deletionTimestamp ? undefined : stored
    const known = this.lastSeen.get(key)
    const before = response.status === 201 ? undefined : known
    if (after) this.lastSeen.set(key, after)
    else if (isDelete) this.lastSeen.delete(key)
    const shape = isDelete ? 'delete' : actor === 'controllers' ? 'write' : actor
    // A subresource such as `scale` answers with another kind, so the request is all there is to show.
    const change =
      stored || isDelete ? { kind, before, after } : { kind, before: undefined, after: request.body }
    this.add({ atMs, shape, cluster, title, change })
  }

  private add(mark: Mark): void {
    if (mark.cluster !== undefined) this.clusters.add(mark.cluster)
    if (this.kept.push(mark) >= 2 * MAX_MARKS) this.marks()
  }
}

function eventMark(event: KubeObject): Pick<Mark, 'shape' | 'title' | 'note'> {
  const regarding = event['regarding'] ?? event['involvedObject']
  const about = `${String(valueAt(regarding, 'kind'))} ${String(valueAt(regarding, 'name'))}`
  return {
    shape: event['type'] === 'Warning' ? 'warning' : 'event',
    title: `${String(event['type'])} ${String(event['reason'])} about ${about}`,
    note: String(event['note'] ?? event['message'] ?? ''),
  }
}
