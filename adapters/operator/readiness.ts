import { renderError } from '../../core/objects/errors/render.js'
import { valueAt } from '../../core/objects/json/fields.js'
import { groupOf, type Kind } from '../../core/objects/object.js'
import { API_GROUP } from '../../core/snapshots/keys.js'
import { requestError } from '../../core/programs/request-error.js'
import { type ApiRequest, type ApiResponse, isWrite, succeeded } from '../../core/programs/wire.js'
import type { ClusterClient } from '../kubernetes/cluster-client.js'
import type { FleetConfig } from './config.js'
import type { Log } from './log.js'

const CHECK_MS = 2_000
/** Longer than a round of the election, so that a read that works does not hide a write that does not. */
const WRITE_FAILURE_MS = 5_000

/** Whether this process could do its job, as leader or standby. The members have no say in that. */
export class Readiness {
  private readProblem: string | undefined = 'the hub has not answered yet'
  private writeFailure: { readonly problem: string; readonly atMs: number } | undefined
  private kindProblem: string | undefined = 'the hub has not answered yet'
  private lastExplained: string | undefined
  private timer: NodeJS.Timeout | undefined
  private closed = false

  constructor(
    private readonly config: FleetConfig,
    private readonly log: Log,
  ) {}

  /** Undefined when it is ready. */
  problem(): string | undefined {
    if (this.closed) return 'stopping'
    const { writeFailure } = this
    const isRecent = writeFailure && performance.now() - writeFailure.atMs < WRITE_FAILURE_MS
    return (isRecent ? writeFailure.problem : this.readProblem) ?? this.kindProblem
  }

  /** Learns from the election's own requests, so it needs no permission of its own. */
  noteAnswer(cluster: string, request: ApiRequest, response: ApiResponse): void {
    const { hub, lease } = this.config
    if (cluster !== hub.name || request.kind !== 'Lease' || request.verb === 'discover') return
    if (request.name !== lease.name || request.namespace !== lease.namespace) return
    const error =
      succeeded(response) || response.status === 409 ? undefined : requestError(cluster, request, response)
    let problem = error && renderError(error)
    if (error?._tag === 'NotFound' && valueAt(response.body, 'details', 'kind') === 'namespaces') {
      problem = `the hub has no namespace ${lease.namespace} for the Lease; create it, or set lease.namespace`
      this.explain(problem)
    } else if (error?._tag === 'NotFound') return
    if (!problem || !isWrite(request)) this.readProblem = problem
    if (isWrite(request)) this.writeFailure = problem ? { problem, atMs: performance.now() } : undefined
  }

  /** Keeps asking whether the hub serves all of the kinds, as CRDs can go as well as come. */
  async followKinds(hub: ClusterClient, kinds: readonly Kind[]): Promise<void> {
    const answers = await Promise.all(kinds.map((kind) => hub.request({ verb: 'discover', ...kind })))
    if (this.closed) return
    if (answers.every(succeeded)) this.kindProblem = undefined
    const missing = kinds.filter((_, i) => valueAt(answers[i]?.body, 'reason') === 'UnknownKind')
    const names = missing.map(({ kind }) => kind).join(', ')
    const flag = missing.some(({ apiVersion }) => groupOf(apiVersion) !== API_GROUP)
      ? ' --controller MODULE'
      : ''
    const problem = `the hub lacks the CRDs of ${names}; install those that "fleetwright manifests${flag}" prints`
    if (missing.length > 0 && problem !== this.kindProblem)
      this.log.write('error', (this.kindProblem = problem))
    if (kinds.length > 0) this.timer = setTimeout(() => void this.followKinds(hub, kinds), CHECK_MS)
  }

  close(): void {
    this.closed = true
    clearTimeout(this.timer)
  }

  private explain(problem: string): void {
    if (problem !== this.lastExplained) this.log.write('error', problem)
    this.lastExplained = problem
  }
}
