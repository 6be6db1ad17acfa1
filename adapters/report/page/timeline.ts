import { valueAt } from '../../../core/objects/json/fields.js'
import { describeRef, identityOf, type KubeObject } from '../../../core/objects/object.js'
import { describeRequest } from '../../../core/programs/request-error.js'
import { isWrite, type ResourceRequest, succeeded } from '../../../core/programs/wire.js'
import type { AnsweredRequest } from '../../../sim/scenario/results/journal.js'
import type { Moment } from '../../../sim/scenario/player.js'
import { Scrubber } from '../../../sim/scenario/results/secrets.js'
import { stringifyJson } from '../../../core/objects/json/json-text.js'
import { describeStep } from '../../../sim/scenario/results/explain.js'
import { eventMark, type Mark } from './mark.js'
import { RevisionHistory } from './revision-history.js'

/** A browser copes with this many, and the last ones explain a failure. Kubernetes' writes crowd out no others. */
const MAX_MARKS = { bySystem: 2_000, others: 5_000 }
const ACTORS = { user: 'The step', controllers: 'The controllers', system: 'Kubernetes' }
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

/** Gathers what a report shows of one run. Its text is whole: pass it through `scrubber`. */
export class Timeline {
  readonly scrubber = new Scrubber()
  readonly clusters: Set<string>
  readonly revisions = new RevisionHistory()
  readonly omitted = { bySystem: 0, others: 0 }
  private unchecked = 0
  private kept: Mark[] = []
  private readonly lastSeen = new Map<string, KubeObject>()
  private started = false

  constructor(clusters: readonly string[]) {
    this.clusters = new Set(clusters)
  }

  marks(): readonly Mark[] {
    const room = { ...MAX_MARKS }
    const fits = ({ step, bySystem }: Mark): boolean => {
      const sort = bySystem ? 'bySystem' : 'others'
      if (step !== undefined || room[sort]-- > 0) return true
      this.omitted[sort]++
      return false
    }
    this.unchecked = 0
    return (this.kept = this.kept.reverse().filter(fits).reverse())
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
        sentence: moment.cluster ? undefined : moment.message.replace(/^./, (first) => first.toUpperCase()),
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
      sentence: `The controllers called ${service}`,
      note,
    })
  }

  private step(step: Extract<Moment, { type: 'step' }>): void {
    const { atMs, number, verb, summary, cluster } = step
    this.started = true
    const title = `step ${number}: ${describeStep({ ...step, name: undefined })}`
    this.add({ atMs, shape: 'step', step: number, title })
    const [hub] = this.clusters
    if (FAULTS_NAMING_A_CLUSTER.includes(verb))
      this.add({ atMs, shape: 'fault', step: number, cluster: summary.slice(verb.length + 1), title })
    if (FAULTS_IN_A_CLUSTER.includes(verb))
      this.add({ atMs, shape: 'fault', step: number, cluster: cluster ?? hub, title })
  }

  private write({ atMs, actor, cluster, response }: AnsweredRequest, request: ResourceRequest): void {
    const { kind } = request
    this.scrubber.learn(request)
    // Heartbeats would bury everything else, and so would the CRDs that every run installs.
    if (kind === 'Lease' || (!this.started && actor === 'user')) return
    const stored = valueAt(response.body, 'kind') === kind ? (response.body as KubeObject) : undefined
    const ref = stored ?? { ...request, name: request.name ?? '' }
    const where = { atMs, cluster, object: describeRef(ref).trimEnd(), bySystem: actor === 'system' }
    const title = `${actor}: ${describeRequest(request)}`
    const part = request.subresource ? ` the ${request.subresource} of` : ''
    if (!succeeded(response)) {
      const note = `${response.status || 'no answer'}: ${String(valueAt(response.body, 'message'))}`
      const verb = request.patchType === 'apply' ? 'apply' : request.verb
      const sentence = `${ACTORS[actor]} ${response.status ? 'failed' : 'tried'} to ${verb}${part}`
      return this.add({ ...where, shape: where.bySystem ? 'system' : 'refused', title, sentence, note })
    }
    const isDelete = request.verb === 'delete'
    if (stored && kind === 'Event' && !isDelete) {
      const event = eventMark(stored)
      // That a node is lost belongs to the story, whoever says so.
      return this.add({ ...where, ...event, bySystem: where.bySystem && event.shape !== 'warning' })
    }
    const key = `${cluster} ${identityOf(ref)}`
    const after = isDelete && !stored?.metadata.deletionTimestamp ? undefined : stored
    const known = this.lastSeen.get(key)
    const before = response.status === 201 ? undefined : known
    if (after) this.lastSeen.set(key, after)
    else if (isDelete) this.lastSeen.delete(key)
    const shape = isDelete ? 'delete' : actor === 'controllers' ? 'write' : actor
    // A subresource such as `scale` answers with another kind, so the request is all there is to show.
    const change =
      stored || isDelete ? { kind, before, after } : { kind, before: undefined, after: request.body }
    const subject = stored ?? known
    if (subject && (stored || isDelete))
      this.revisions.record(atMs, subject, after && !isLetGo(after) ? after : undefined)
    const deed = isDelete
      ? after
        ? 'began to delete'
        : 'deleted'
      : response.status === 201
        ? 'created'
        : 'updated'
    this.add({ ...where, shape, title, sentence: `${ACTORS[actor]} ${deed}${part}`, change })
  }

  private add(mark: Mark): void {
    if (mark.cluster !== undefined) this.clusters.add(mark.cluster)
    this.kept.push(mark)
    if (++this.unchecked >= MAX_MARKS.others) this.marks()
  }
}

/** The write that takes away the last finalizer is answered with the object, which is then gone. */
const isLetGo = ({ metadata }: KubeObject): boolean =>
  metadata.deletionTimestamp !== undefined && !metadata.finalizers?.length
