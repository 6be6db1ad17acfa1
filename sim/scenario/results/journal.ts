import { valueAt } from '../../../core/objects/json/fields.js'
import { groupKind, type Kind, type KubeObject } from '../../../core/objects/object.js'
import { describeRequest, requestError } from '../../../core/programs/request-error.js'
import { isWrite, type ResourceRequest, succeeded } from '../../../core/programs/wire.js'
import type { Happening } from '../../world/stage.js'
import type { ControllerError, LogRecord, RequestRecord } from './result.js'
import { Scrubber } from './secrets.js'
import { framesOf } from './stack.js'
import { ServerWarnings } from '../../../core/runtime/io/server-warnings.js'

const KEPT_ENTRIES = 5000
const DROPPED_AT_ONCE = 250
const KEPT_ERRORS = 20
const SHOWN_REQUESTS = 8
const SHOWN_CALLS = 4
const SHOWN_OUTPUT_LINES = 40

type Logged = Extract<Happening, { type: 'log' }>
export type AnsweredRequest = Extract<Happening, { type: 'request' }>

/** What a failure is about, which decides the requests that are shown with it. */
export interface Subject {
  readonly cluster: string
  readonly kind?: string
  readonly name?: string
}

interface WrittenKind extends Kind {
  /** By `objectKey`, the uid of each, if the answer came. */
  readonly objects: Map<string, unknown>
}

export const objectKey = (cluster: string, namespace: unknown, name: unknown): string =>
  `${cluster}/${String(namespace ?? '')}/${String(name)}`

function pushBounded<A>(entries: A[], entry: A): void {
  if (entries.push(entry) >= KEPT_ENTRIES + DROPPED_AT_ONCE) entries.splice(0, DROPPED_AT_ONCE)
}

const isHeartbeat = ({ request, response }: AnsweredRequest): boolean =>
  request.kind === 'Lease' && request.verb === 'update' && succeeded(response)

/** Only a failure's body is ever shown, and the others would keep thousands of old objects alive. */
function withoutBodies(answered: AnsweredRequest, request: ResourceRequest): AnsweredRequest {
  const { type, atMs, actor, cluster, response } = answered
  if (!succeeded(response)) return answered
  const { verb, patchType, apiVersion, kind, namespace, name, subresource } = request
  const address = { verb, patchType, apiVersion, kind, namespace, name, subresource }
  return {
    type,
    atMs,
    actor,
    cluster,
    request: address,
    response: { status: response.status, body: undefined },
  }
}

/** The uid of the object that a write has removed for good, if it has. */
function removedUid({ response }: AnsweredRequest, { verb, dryRun }: ResourceRequest): unknown {
  if (!succeeded(response) || dryRun) return undefined
  const { body } = response
  if (valueAt(body, 'kind') === 'Status')
    return verb === 'delete' ? valueAt(body, 'details', 'uid') : undefined
  const metadata = valueAt(body, 'metadata') as KubeObject['metadata'] | undefined
  if (!metadata || metadata.finalizers?.length || valueAt(metadata, 'deletionGracePeriodSeconds'))
    return undefined
  // A namespace is held by finalizers in its spec.
  if (valueAt(body, 'kind') === 'Namespace') return undefined
  return verb === 'delete' || metadata.deletionTimestamp ? metadata.uid : undefined
}

/** Remembers enough of a run to explain a failure and to say what was written. */
export class Journal {
  readonly scrubber = new Scrubber()
  readonly written = new Map<string, WrittenKind>()
  private readonly answeredRequests: AnsweredRequest[] = []
  private readonly lines: LogRecord[] = []
  private readonly printed: LogRecord[] = []
  private calls: RequestRecord[] = []
  private readonly warnedOf: LogRecord[] = []
  private latestMs = 0
  /** A misspelt field in a step's patch is dropped, and only the server's warning tells. */
  private readonly toldToSteps = new ServerWarnings((message) => {
    if (this.warnedOf.length < KEPT_ERRORS)
      this.warnedOf.push({ atMs: this.latestMs, level: 'warn', message })
  })
  private readonly thrown = new Map<string, ControllerError>()

  /** Only a scenario's result says what was written. */
  constructor(private readonly notesWritten: boolean = true) {}

  record(happening: Happening): void {
    if (happening.type === 'log') this.recordLog(happening)
    if (happening.type === 'call') this.recordCall(happening)
    if (happening.type !== 'request') return
    const { actor, request, response } = happening
    this.latestMs = happening.atMs
    if (actor === 'user') this.toldToSteps.note(happening.cluster, request, response)
    if (request.verb !== 'discover' && isWrite(request)) {
      this.scrubber.learn(request)
      if (this.notesWritten) this.recordWrite(happening, request)
      pushBounded(this.answeredRequests, withoutBodies(happening, request))
    } else if (actor === 'controllers' && !succeeded(response) && response.status !== 404) {
      pushBounded(this.answeredRequests, happening)
    }
  }

  /** Leaves the setting up of the fleet out of what is reported. */
  forgetRequests(): void {
    this.answeredRequests.length = 0
    this.written.delete('apiextensions.k8s.io/CustomResourceDefinition')
  }

  logs(): readonly LogRecord[] {
    return this.lines.slice(-KEPT_ENTRIES).map((line) => this.scrubbed(line))
  }

  output(): readonly LogRecord[] {
    return this.printed.slice(-SHOWN_OUTPUT_LINES).map((line) => this.scrubbed(line))
  }

  errors(): readonly ControllerError[] {
    return [...this.thrown.values()].map((error) => this.scrubbed(error))
  }

  serverWarnings(): readonly LogRecord[] {
    return this.warnedOf.map((line) => this.scrubbed(line))
  }

  /** The last writes and failed reads: those of the subject first, then failures, then any. */
  relevantRequests(subject: Subject | undefined): readonly RequestRecord[] {
    const isAbout = ({ cluster, request }: AnsweredRequest): boolean =>
      request.kind === subject?.kind &&
      (subject.name === undefined
        ? cluster === subject.cluster
        : 'name' in request && request.name === subject.name)
    const about = this.answeredRequests.filter(isAbout).slice(-5)
    const others = this.answeredRequests.filter(
      (answered) => answered.actor !== 'system' && !isAbout(answered) && !isHeartbeat(answered),
    )
    const failed = others.filter(({ response }) => !succeeded(response)).slice(-3)
    const chosen = new Set([...about, ...failed])
    const wanted = about.length > 0 ? about.length + 2 : SHOWN_REQUESTS
    for (const answered of others.toReversed()) if (chosen.size < wanted) chosen.add(answered)
    const requests = this.answeredRequests
      .filter((answered) => chosen.has(answered))
      .map((answered) => this.describe(answered))
    const calls = this.calls.map((call) => ({
      ...call,
      ...(call.message && { message: this.scrubber.scrub(call.message) }),
    }))
    return [...requests, ...calls].sort((left, right) => left.atMs - right.atMs)
  }

  describe({ atMs, actor, cluster, request, response }: AnsweredRequest): RequestRecord {
    const record = { atMs, actor, cluster, request: describeRequest(request), status: response.status }
    if (succeeded(response)) return record
    return this.scrubbed({ ...record, message: requestError(cluster, request, response).message })
  }

  private scrubbed<A extends Pick<LogRecord, 'message' | 'fields'>>(record: A): A {
    const fields = record.fields && { fields: this.scrubber.scrubFields(record.fields) }
    return { ...record, message: this.scrubber.scrub(record.message), ...fields }
  }

  private recordCall({ atMs, actor, service, failure }: Extract<Happening, { type: 'call' }>): void {
    const outcome = failure ? { status: failure.status ?? 500, message: failure.message } : { status: 200 }
    this.calls = [...this.calls, { atMs, actor, cluster: service, request: 'call', ...outcome }].slice(
      -SHOWN_CALLS,
    )
  }

  private recordLog({ atMs, level, controller, message, fields, stack, byServer, printed }: Logged): void {
    if (printed) return pushBounded(this.printed, { atMs, level, message })
    const frames = stack && this.scrubber.scrub(framesOf(stack))
    const line = {
      atMs,
      level,
      ...(controller !== undefined && { controller }),
      message,
      ...(fields && { fields }),
      ...(frames && { stack: frames }),
    }
    pushBounded(this.lines, line)
    if (byServer && this.warnedOf.length < KEPT_ERRORS) this.warnedOf.push(line)
    if (level !== 'error') return
    const key = `${controller}/${message}`
    const first = this.thrown.get(key)
    if (first) this.thrown.set(key, { ...first, count: first.count + 1 })
    else if (this.thrown.size < KEPT_ERRORS) this.thrown.set(key, { ...line, count: 1 })
  }

  private recordWrite(answered: AnsweredRequest, request: ResourceRequest): void {
    const { actor, cluster, response } = answered
    if (response.status >= 400 && response.status < 500) return
    const { apiVersion, kind } = request
    const entry = this.written.get(groupKind(request)) ?? { apiVersion, kind, objects: new Map() }
    // The answer knows a generated name, and whether the kind has namespaces; but it may be lost.
    const stored = valueAt(response.body, 'metadata', 'name') ? valueAt(response.body, 'metadata') : request
    const key = objectKey(cluster, valueAt(stored, 'namespace'), valueAt(stored, 'name'))
    const removed = removedUid(answered, request)
    if (actor !== 'system') {
      this.written.set(groupKind(request), entry)
      if (removed === undefined) entry.objects.set(key, valueAt(stored, 'uid'))
    }
    // A late answer must not strike out a successor of the same name.
    if (removed !== undefined && entry.objects.get(key) === removed) entry.objects.delete(key)
  }
}
