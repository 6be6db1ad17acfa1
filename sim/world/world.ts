import { renderError } from '../../core/objects/errors/render.js'
import type { KubeObject, Labels } from '../../core/objects/object.js'
import { checkControllers } from '../../core/runtime/check-controllers.js'
import type { Input } from '../../core/runtime/runtime.js'
import { requestError } from '../../core/programs/request-error.js'
import { definitionsIn } from '../../core/runtime/scheduling/watched-clusters.js'
import type { Statistics } from '../../core/runtime/io/statistics.js'
import type { Cancel, Transport } from '../../core/runtime/io/transport.js'
import { type ApiRequest, type ApiResponse, succeeded } from '../../core/programs/wire.js'
import { type Fault, type Fuse, JointFuse } from '../faults/fault.js'
import { modelsFor } from '../models/models.js'
import { Accounts, DEFAULT_LEASE, accountOf } from './accounts.js'
import type { Backend } from './backend.js'
import { Chronicle } from './chronicle.js'
import { Crew } from './crew.js'
import { Launcher } from './launcher.js'
import { NodePool } from './node-pool.js'
import type { Operator } from './operator.js'
import { seededRandom } from './random.js'
import { OutsideServices } from './services.js'
import type { ClusterSpec, Happening, Pace, Play, Stage, StageOptions } from './stage.js'
import { servicesFrom } from '../../core/runtime/io/services.js'

/** Ends the wait of `afterRequests` for controllers that stay busy without sending anything. */
const MAX_HOLD_MS = 300_000

/** A fleet and its controllers on any backend. */
export class World implements Stage {
  readonly faults: Stage['faults'][number][] = []
  readonly hub: string
  readonly instances: number
  readonly lease: Stage['lease']
  readonly services: object
  readonly randomTexts: readonly string[]
  readonly installPlacementCrds?: () => void
  pace: Pace | undefined
  private readonly outside: OutsideServices
  private readonly launcher: Launcher
  private readonly present = new Map<string, ClusterSpec>()
  private readonly chronicle: Chronicle
  /** Of every cluster that has been in the fleet. */
  private readonly nodePools = new Map<string, NodePool>()
  /** That of the listed controllers. */
  private readonly own: Crew
  /** All that faults hit. */
  private crews: readonly Crew[]
  private readonly accounts = new Accounts()

  private registering = 0

  constructor(
    private readonly options: StageOptions,
    private readonly backend: Backend,
  ) {
    const [hub] = options.clusters
    if (!hub) throw new RangeError('clusters: name at least one, the hub')
    checkControllers(options.controllers)
    this.hub = hub.name
    this.chronicle = new Chronicle(backend.clock, (cluster, body) => this.noteVersion(cluster, body))
    this.instances = options.instances ?? 1
    this.lease = accountOf(hub.serviceAccount ?? options.serviceAccount ?? DEFAULT_LEASE)
    this.services = servicesFrom(options.services)
    this.outside = new OutsideServices(this.services, backend, seededRandom(options.seed, 'calls'))
    this.launcher = new Launcher(options, backend, this.chronicle, this.outside)
    this.randomTexts = this.launcher.randomTexts
    this.installPlacementCrds = backend.installPlacementCrds?.bind(backend, hub.name)
    this.own = new Crew(
      this.backend,
      this.chronicle,
      this.instances,
      this.accounts.observed(backend.transport('controllers')),
      (...slot) => this.launcher.instance(this, this.own, ...slot),
    )
    this.crews = [this.own]
    for (const cluster of options.clusters) this.admit(cluster)
  }

  clusters(): readonly ClusterSpec[] {
    return [...this.present.values()]
  }

  ownCrds(cluster: string): readonly KubeObject[] {
    const { controllers, routing } = this.options
    return definitionsIn(cluster, controllers, { hub: this.hub, routing }).map(({ crd }) => crd)
  }

  elapsedMs(): number {
    return this.chronicle.elapsedMs()
  }

  statistics(): Statistics | undefined {
    return this.own.processes.statistics()
  }

  observe(listener: (happening: Happening) => void): Cancel {
    return this.chronicle.observe(listener)
  }

  start(): void {
    for (const { processes } of this.crews) processes.start()
  }

  /**
   * Lets in an operator, beside the listed controllers. `start` starts it, and it meets the faults that come
   * from now on. `transport` may take no time, since its requests have crossed a real network.
   */
  admitOperator(operator: Operator, transport: Transport): void {
    const crew: Crew = new Crew(
      this.backend,
      this.chronicle,
      operator.instances,
      this.accounts.observed(transport),
      (index, busyChanged) =>
        operator.launch({
          transport: this.chronicle.recorded('controllers', crew.transportOf(index)),
          busyChanged,
          log: (entry) => this.chronicle.tell({ ...entry, type: 'log', actor: 'controllers' }),
          restart: (delayMs) => crew.processes.replace(index, delayMs),
        }),
      0,
    )
    this.crews = this.options.controllers.length > 0 ? [this.own, crew] : [crew]
    this.pace = operator.pace
  }

  *request(cluster: string, request: ApiRequest): Play<ApiResponse> {
    while (this.registering > 0) yield { until: () => this.registering === 0, deadlineMs: Infinity }
    let response: ApiResponse | undefined
    this.backend.ask(cluster, request, (answer) => (response = answer))
    while (!response) yield { until: () => response !== undefined, deadlineMs: Infinity }
    this.chronicle.tell({ type: 'request', actor: 'user', cluster, request, response })
    // The answer to a delete shows no version, and nothing need be watching.
    this.noteVersion(cluster, { metadata: { resourceVersion: this.backend.versionOf?.(cluster) } })
    return response
  }

  *wait(durationMs: number): Play<void> {
    const { pace } = this
    // A process of our own is back in an instant, and stories count on that.
    if (pace && durationMs > 0)
      yield { until: () => !pace.isStarting(), deadlineMs: this.backend.clock.now() + pace.busyLimitMs }
    const deadlineMs = this.backend.clock.now() + durationMs
    this.backend.waitsUntil?.(deadlineMs)
    yield { until: () => false, deadlineMs }
  }

  *settle(withinMs: number): Play<boolean> {
    yield { until: () => this.idle(), deadlineMs: this.backend.clock.now() + withinMs }
    return this.idle()
  }

  *eventually(check: () => Play<boolean>, withinMs: number, mayGiveUp = false): Play<boolean> {
    const { clock, pollMs } = this.backend
    const startMs = clock.now()
    const leftMs = (): number =>
      Math.min(
        startMs + withinMs - clock.now(),
        (mayGiveUp ? this.pace?.hopeMs(clock.now() - startMs) : undefined) ?? Infinity,
      )
    for (;;) {
      const idle = yield* this.settle(leftMs())
      const seen = this.chronicle.activity
      // Checked even when busy, so that a failure can show the last state.
      if ((yield* check()) && idle) return true
      if (leftMs() <= 0) return false
      const until = (): boolean => !idle || this.chronicle.activity !== seen
      yield { until, deadlineMs: clock.now() + Math.min(leftMs(), pollMs) }
    }
  }

  *afterRequests(count: number): Play<void> {
    const sent = (): number => this.crews.reduce((sum, { processes }) => sum + processes.requestsSent, 0)
    const goal = sent() + count
    const until = (): boolean => sent() >= goal || this.idle()
    yield { until, deadlineMs: this.backend.clock.now() + (this.pace?.busyLimitMs ?? MAX_HOLD_MS) }
  }

  missingRights(): Play<readonly string[]> {
    return this.accounts.missingRights(this.backend)
  }

  inject(fault: Fault): Fuse {
    this.faults.push({ fault, atMs: this.backend.clock.now() })
    if (fault.type === 'failCalls') return this.outside.failures.arm(fault)
    return new JointFuse(this.crews.map((crew) => crew.inject(fault)))
  }

  calm(): void {
    this.outside.failures.clear()
    for (const { network, processes } of this.crews)
      for (const cluster of this.nodePools.keys()) network.link(cluster).calm(processes.indexesOf(undefined))
    this.inject({ type: 'heal', cluster: this.hub })
    for (const { processes } of this.crews) processes.calm()
  }

  isPartitioned(cluster: string): boolean {
    return this.crews.some((crew) => crew.isPartitioned(cluster))
  }

  hasMetFault(cluster: string): boolean {
    return this.crews.some(({ network }) => network.link(cluster).hasMetFault)
  }

  cutOffAtMs(cluster: string): number {
    return Math.max(...this.crews.map(({ network }) => network.link(cluster).cutOffAtMs))
  }

  secondNameAtMs(cluster: string): number {
    return Math.max(...this.crews.map(({ network }) => network.link(cluster).secondNameAtMs()))
  }

  join(cluster: ClusterSpec): void {
    this.admit(cluster)
    this.announce(cluster.name, 'joins')
    this.feed({ type: 'join', cluster: cluster.name, labels: cluster.labels ?? {} })
  }

  leave(cluster: string): void {
    if (cluster === this.hub) throw new RangeError('leave: the hub cannot leave')
    this.present.delete(this.member('leave', cluster).name)
    this.announce(cluster, 'leaves')
    this.feed({ type: 'leave', cluster })
  }

  relabel(cluster: string, labels: Labels): void {
    this.present.set(cluster, { ...this.member('relabel', cluster), labels })
    this.announce(cluster, 'is relabelled')
    this.feed({ type: 'join', cluster, labels })
  }

  nodeRegistration(cluster: string, name: string): ApiRequest {
    return this.nodePool(cluster).registration(name, this.backend.clock.now())
  }

  startNodeModels(cluster: string): void {
    this.nodePool(cluster).startModels()
  }

  failPods(cluster: string, image: string): Fuse {
    return this.nodePool(cluster).failPods(image)
  }

  private nodePool(cluster: string): NodePool {
    const pool = this.nodePools.get(cluster)
    if (!pool && this.backend.hasControllerManager?.(cluster))
      throw new RangeError(
        `${cluster} has a controller manager, and nodes are modelled only on bare API servers`,
      )
    if (!pool) throw new RangeError(`the fleet has never had a cluster named ${JSON.stringify(cluster)}`)
    return pool
  }

  private member(caller: string, name: string): ClusterSpec {
    const cluster = this.present.get(name)
    if (!cluster) throw new RangeError(`${caller}: the fleet has no cluster named ${JSON.stringify(name)}`)
    return cluster
  }

  private admit(cluster: ClusterSpec): void {
    if (this.present.has(cluster.name)) {
      throw new RangeError(`the fleet already has a cluster named ${JSON.stringify(cluster.name)}`)
    }
    const { serviceAccount = this.options.serviceAccount } = cluster
    this.backend.open(cluster.name, this.accounts.assign(cluster.name, serviceAccount))
    this.present.set(cluster.name, serviceAccount ? { ...cluster, serviceAccount } : cluster)
    if (this.backend.hasControllerManager?.(cluster.name)) return
    if (!this.nodePools.has(cluster.name)) {
      const hasRoles = !!serviceAccount || this.options.access?.defaultRoles
      if (this.options.collect !== false) this.launcher.models(modelsFor(hasRoles), cluster)
      this.nodePools.set(
        cluster.name,
        new NodePool((models) => this.launcher.models(models, cluster), this.backend.restOf?.(cluster.name)),
      )
    }
    this.nodePool(cluster.name).configure(cluster)
    this.registerNodes(cluster)
  }

  /** The next step finds the nodes although no time has passed. Those that exist stay as they are. */
  private registerNodes({ name: cluster, nodes = 0 }: ClusterSpec): void {
    let unanswered = nodes
    this.registering += nodes
    for (let index = 0; index < nodes; index++) {
      const request = this.nodeRegistration(cluster, `node-${index}`)
      this.backend.ask(cluster, request, (response) => {
        this.registering--
        this.chronicle.tell({ type: 'request', actor: 'system', cluster, request, response })
        if (!succeeded(response) && response.status !== 409) {
          const message = renderError(requestError(cluster, request, response))
          this.chronicle.tell({ type: 'log', actor: 'system', level: 'error', message })
        }
        if (--unanswered === 0) this.startNodeModels(cluster)
      })
    }
  }

  idle(): boolean {
    if (this.launcher.hasBusyModels() || this.registering > 0) return false
    return this.outside.quiet() && this.backend.quiet() && this.crews.every((crew) => crew.idle(this.hub))
  }

  private noteVersion(cluster: string, body: unknown): void {
    for (const { network } of this.crews) network.link(cluster).history.note(body, this.backend.clock.now())
  }

  private feed(input: Input): void {
    for (const { processes } of this.crews) processes.feed(input)
  }

  private announce(cluster: string, event: string): void {
    this.chronicle.tell({ type: 'fleet', actor: 'user', cluster, message: `${cluster} ${event}` })
  }
}
