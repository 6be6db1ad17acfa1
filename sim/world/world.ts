import * as E from 'fp-ts/lib/Either.js'
import { renderError } from '../../core/objects/errors/render.js'
import type { KubeObject, Labels } from '../../core/objects/object.js'
import { checkControllers } from '../../core/runtime/check-controllers.js'
import type { Controller } from '../../core/programs/controller.js'
import { type Driver, Host } from '../../core/runtime/host.js'
import { requestError } from '../../core/programs/request-error.js'
import { IDENTITY_READ } from '../../core/runtime/requests/identity.js'
import { ServerWarnings } from '../../core/runtime/io/server-warnings.js'
import { definitionsIn } from '../../core/runtime/scheduling/watched-clusters.js'
import type { Statistics } from '../../core/runtime/io/statistics.js'
import type { Cancel, Transport } from '../../core/runtime/io/transport.js'
import { type ApiRequest, type ApiResponse, isWrite, succeeded } from '../../core/programs/wire.js'
import type { Fault, Fuse } from '../faults/fault.js'
import { lagging } from '../faults/lagging.js'
import { FaultyNetwork } from '../faults/network.js'
import { modelsFor } from '../models/models.js'
import type { Backend } from './backend.js'
import { NodePool } from './node-pool.js'
import { Processes } from './processes.js'
import { seededRandom } from './random.js'
import { LEASE, type StampedRequest } from './served.js'
import { OutsideServices } from './services.js'
import type { Actor, ClusterSpec, Happening, Play, Stage, StageOptions } from './stage.js'
import { type RandomText, randomTextFrom } from '../../core/runtime/io/random-text.js'
import { servicesFrom } from '../../core/runtime/io/services.js'
import { PausableHost } from '../faults/pausable-host.js'

/** Ends the wait of `afterRequests` for controllers that stay busy without sending anything. */
const MAX_HOLD_MS = 300_000

/** A fleet and its controllers on any backend. */
export class World implements Stage {
  readonly faults: Stage['faults'][number][] = []
  readonly hub: string
  readonly instances: number
  readonly services: object
  readonly randomTexts: string[] = []
  private readonly outside: OutsideServices
  private readonly drawText: RandomText
  private readonly present = new Map<string, ClusterSpec>()
  private readonly listeners = new Set<(happening: Happening) => void>()
  private readonly startMs: number
  /** Of every cluster that has been in the fleet. */
  private readonly nodePools = new Map<string, NodePool>()
  private readonly network: FaultyNetwork
  private readonly processes: Processes
  private readonly warnings = new ServerWarnings((message) =>
    this.tell({
      type: 'log',
      atMs: this.elapsedMs(),
      actor: 'controllers',
      level: 'warn',
      message,
      byServer: true,
    }),
  )
  private launches = 0
  private busyModels = 0
  private registering = 0
  /** Counts all that could change what a check sees. */
  private activity = 0

  constructor(
    private readonly options: StageOptions,
    private readonly backend: Backend,
  ) {
    const [hub] = options.clusters
    if (!hub) throw new RangeError('clusters: name at least one, the hub')
    checkControllers(options.controllers)
    this.hub = hub.name
    this.startMs = backend.clock.now()
    this.instances = options.instances ?? 1
    this.services = servicesFrom(options.services)
    this.outside = new OutsideServices(this.services, backend, seededRandom(options.seed, 'calls'))
    const random = seededRandom(options.seed, 'text')
    this.drawText = backend.randomText ?? randomTextFrom((limit) => Math.floor(random() * limit))
    this.network = new FaultyNetwork(
      backend.transport('controllers'),
      backend.clock,
      (cluster, request, response) =>
        this.tell({
          type: 'request',
          atMs: this.elapsedMs(),
          actor: 'controllers',
          cluster,
          request,
          response,
        }),
    )
    this.processes = new Processes(
      this.instances,
      backend.clock,
      (index, busyChanged) => this.launchInstance(index, busyChanged),
      (index) => {
        backend.crashed?.()
        const message = index === undefined ? 'the controllers crash' : `instance ${index} crashes`
        this.tell({ type: 'fleet', atMs: this.elapsedMs(), actor: 'controllers', message })
      },
    )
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
    return this.backend.clock.now() - this.startMs
  }

  statistics(): Statistics | undefined {
    return this.processes.statistics()
  }

  observe(listener: (happening: Happening) => void): Cancel {
    this.listeners.add(listener)
    return () => void this.listeners.delete(listener)
  }

  start(): void {
    this.processes.start()
  }

  *request(cluster: string, request: ApiRequest): Play<ApiResponse> {
    while (this.registering > 0) yield { until: () => this.registering === 0, deadlineMs: Infinity }
    let response: ApiResponse | undefined
    this.backend.ask(cluster, request, (answer) => (response = answer))
    while (!response) yield { until: () => response !== undefined, deadlineMs: Infinity }
    this.tell({ type: 'request', atMs: this.elapsedMs(), actor: 'user', cluster, request, response })
    return response
  }

  *wait(durationMs: number): Play<void> {
    yield { until: () => false, deadlineMs: this.backend.clock.now() + durationMs }
  }

  *settle(withinMs: number): Play<boolean> {
    yield { until: () => this.idle(), deadlineMs: this.backend.clock.now() + withinMs }
    return this.idle()
  }

  *eventually(check: () => Play<boolean>, withinMs: number): Play<boolean> {
    const { clock, pollMs } = this.backend
    const deadlineMs = clock.now() + withinMs
    for (;;) {
      const idle = yield* this.settle(deadlineMs - clock.now())
      const seen = this.activity
      // Checked even when busy, so that a failure can show the last state.
      if ((yield* check()) && idle) return true
      if (clock.now() >= deadlineMs) return false
      yield { until: () => this.activity !== seen, deadlineMs: Math.min(deadlineMs, clock.now() + pollMs) }
    }
  }

  *afterRequests(count: number): Play<void> {
    const goal = this.processes.requestsSent + count
    const until = (): boolean => this.processes.requestsSent >= goal || this.idle()
    yield { until, deadlineMs: this.backend.clock.now() + MAX_HOLD_MS }
  }

  inject(fault: Fault): Fuse {
    this.faults.push({ fault, atMs: this.backend.clock.now() })
    if (fault.type === 'failCalls') return this.outside.failures.arm(fault)
    if (!('cluster' in fault)) return this.processes.inject(fault)
    const instances = this.processes.indexesOf('instance' in fault ? fault.instance : undefined)
    return this.network.link(fault.cluster).inject(fault, instances)
  }

  calm(): void {
    this.outside.failures.clear()
    for (const cluster of this.nodePools.keys())
      this.network.link(cluster).calm(this.processes.indexesOf(undefined))
    this.inject({ type: 'heal', cluster: this.hub })
    this.processes.calm()
  }

  isPartitioned(cluster: string): boolean {
    const leader = this.processes.indexesOf('leader')
    return this.network
      .link(cluster)
      .isPartitioned(leader.length > 0 ? leader : this.processes.indexesOf(undefined))
  }

  hasMetFault(cluster: string): boolean {
    return this.network.link(cluster).hasMetFault
  }

  secondNameAtMs(cluster: string): number {
    return this.network.link(cluster).secondNameAtMs()
  }

  join(cluster: ClusterSpec): void {
    this.admit(cluster)
    this.announce(cluster.name, 'joins')
    this.processes.feed({ type: 'join', cluster: cluster.name, labels: cluster.labels ?? {} })
  }

  leave(cluster: string): void {
    if (cluster === this.hub) throw new RangeError('leave: the hub cannot leave')
    this.present.delete(this.member('leave', cluster).name)
    this.announce(cluster, 'leaves')
    this.processes.feed({ type: 'leave', cluster })
  }

  relabel(cluster: string, labels: Labels): void {
    this.present.set(cluster, { ...this.member('relabel', cluster), labels })
    this.announce(cluster, 'is relabelled')
    this.processes.feed({ type: 'join', cluster, labels })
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
    this.backend.open(cluster.name)
    this.present.set(cluster.name, cluster)
    if (this.backend.hasControllerManager?.(cluster.name)) return
    if (!this.nodePools.has(cluster.name)) {
      if (this.options.collect !== false)
        this.launchModels(modelsFor(this.options.access?.defaultRoles), cluster)
      this.nodePools.set(cluster.name, new NodePool((models) => this.launchModels(models, cluster)))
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
        const when = { atMs: this.elapsedMs(), actor: 'system' } as const
        this.registering--
        this.tell({ type: 'request', ...when, cluster, request, response })
        if (!succeeded(response) && response.status !== 409) {
          const message = renderError(requestError(cluster, request, response))
          this.tell({ type: 'log', ...when, level: 'error', message })
        }
        if (--unanswered === 0) this.startNodeModels(cluster)
      })
    }
  }

  private idle(): boolean {
    const { processes, network } = this
    if (this.busyModels > 0 || this.registering > 0 || processes.busy()) return false
    if (!network.quiet() || !this.outside.quiet() || !this.backend.quiet()) return false
    // Work is as good as runnable while the processes wait for a dead leader's Lease to expire.
    return !processes.lackLeader() || this.isPartitioned(this.hub)
  }

  private launchModels(controllers: readonly Controller[], { name, labels = {} }: ClusterSpec): Host {
    const { clock } = this.backend
    const { modelLagMs } = this.options
    const direct = this.backend.transport('system')
    const host = new Host(
      { hub: name, controllers, instance: `system-${++this.launches}` },
      {
        ...this.driverOf('system', modelLagMs ? lagging(direct, clock, modelLagMs) : direct),
        busyChanged: (busy) => (this.busyModels += busy ? 1 : -1),
      },
    )
    host.feed({ type: 'join', cluster: name, labels })
    return host
  }

  private launchInstance(index: number, busyChanged: (busy: boolean) => void): PausableHost {
    const { controllers, routing, seed } = this.options
    const process = `controllers-${++this.launches}`
    const network = this.network.transportOf(index)
    const stamped = (request: ApiRequest): StampedRequest =>
      this.instances > 1 && isWrite(request)
        ? {
            ...request,
            sender: { process, sentMs: this.backend.clock.now(), hadRival: this.processes.hasRival(index) },
          }
        : request
    const send: Transport['send'] = (cluster, request, answer) => {
      network.send(cluster, stamped(request), answer)
      if (request !== IDENTITY_READ) this.processes.noteSent(index, request)
    }
    const driver = this.driverOf('controllers', { ...network, send })
    const host = new PausableHost(
      {
        hub: this.hub,
        controllers,
        instance: process,
        routing,
        lease: this.instances > 1 ? LEASE : undefined,
        chance: seededRandom(seed, `jitter ${this.launches}`),
        randomText: (length) => this.randomText(length),
      },
      {
        ...driver,
        call: (...call) => {
          driver.call(...call)
          this.processes.noteCall(index)
        },
        busyChanged,
      },
    )
    for (const { name, labels = {} } of this.clusters()) host.feed({ type: 'join', cluster: name, labels })
    return host
  }

  private driverOf(actor: Actor, transport: Transport): Driver {
    return {
      clock: this.backend.clock,
      transport: this.recorded(actor, transport),
      call: (service, input, answer) => {
        const sentMs = this.elapsedMs()
        this.outside.call(service, input, (result) => {
          const atMs = this.elapsedMs()
          const failure = E.isLeft(result)
            ? { status: result.left.status, message: result.left.message }
            : undefined
          this.tell({ type: 'call', atMs, actor, service, input, durationMs: atMs - sentMs, failure })
          answer(result)
        })
      },
      log: (entry) => this.tell({ ...entry, type: 'log', atMs: this.elapsedMs(), actor }),
    }
  }

  private randomText(length: number): string {
    const text = this.drawText(length)
    this.randomTexts.push(text)
    this.tell({ type: 'randomText', atMs: this.elapsedMs(), actor: 'controllers', text })
    return text
  }

  private recorded(actor: Actor, transport: Transport): Transport {
    return {
      send: (cluster, request, answer) => {
        // The runtime's own upkeep: no step counts it or waits for it.
        if (request === IDENTITY_READ) return transport.send(cluster, request, answer)
        transport.send(cluster, request, (response) => {
          this.tell({ type: 'request', atMs: this.elapsedMs(), actor, cluster, request, response })
          if (actor === 'controllers') this.warnings.note(cluster, request, response)
          answer(response)
        })
      },
      watch: (cluster, request, deliver) => {
        this.tell({ type: 'watch', atMs: this.elapsedMs(), actor, cluster, request })
        return transport.watch(cluster, request, (event) => {
          if (event.type !== 'END') this.noteVersion(cluster, event.object)
          deliver(event)
        })
      },
      watchKinds: (cluster, announce) => transport.watchKinds(cluster, announce),
    }
  }

  private announce(cluster: string, event: string): void {
    this.tell({
      type: 'fleet',
      atMs: this.elapsedMs(),
      actor: 'user',
      cluster,
      message: `${cluster} ${event}`,
    })
  }

  private noteVersion(cluster: string, body: unknown): void {
    this.network.link(cluster).history.note(body, this.backend.clock.now())
  }

  private tell(happening: Happening): void {
    if (happening.type === 'request') this.noteVersion(happening.cluster, happening.response.body)
    if (happening.actor !== 'user') this.activity++
    for (const listener of this.listeners) listener(happening)
  }
}
