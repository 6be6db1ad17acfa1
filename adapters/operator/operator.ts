import { isDeepStrictEqual } from 'node:util'
import * as E from 'fp-ts/lib/Either.js'
import type { Kind } from '../../core/objects/object.js'
import type { Controller } from '../../core/programs/controller.js'
import { Host } from '../../core/runtime/host.js'
import type { CallResult } from '../../core/runtime/io/exchange.js'
import { ServerWarnings } from '../../core/runtime/io/server-warnings.js'
import { describeRequest } from '../../core/programs/request-error.js'
import type { Transport } from '../../core/runtime/io/transport.js'
import { ClusterClient } from '../kubernetes/cluster-client.js'
import { realClock } from '../kubernetes/real-clock.js'
import { RealTransport } from '../kubernetes/real-transport.js'
import type { FleetConfig, MemberConfig } from './config.js'
import type { ClusterAccess } from './connect.js'
import type { Page } from './endpoints.js'
import type { Log } from './log.js'
import { Metrics } from './metrics.js'
import { Readiness } from './readiness.js'
import { ServiceCalls } from '../outside/service-calls.js'
import type { ApiRequest } from '../../core/programs/wire.js'
import { type ServiceSource, servicesFrom } from '../../core/runtime/io/services.js'
import { secureText } from '../outside/secure-text.js'

interface OperatorParts {
  readonly config: FleetConfig
  readonly accesses: ReadonlyMap<string, ClusterAccess>
  /** One for each cluster of the configuration. The operator closes them. */
  readonly clients: ReadonlyMap<string, ClusterClient>
  readonly controllers: readonly Controller[]
  /** It is not ready until the hub serves these. */
  readonly neededKinds: readonly Kind[]
  readonly services: ServiceSource
  readonly instance: string
  readonly log: Log
}

/** One process of controllers on real clusters. */
export class Operator {
  /** False while the file holds an edit that was refused. */
  configCurrent = true
  private readonly transport = new RealTransport((request) => this.host.leads() || this.isForLease(request))
  private readonly metrics = new Metrics()
  private readonly members = new Map<string, MemberConfig & { readonly server: string }>()
  private readonly readiness: Readiness
  private readonly calls: ServiceCalls
  private readonly host: Host
  private onStopped: (() => void) | undefined

  constructor(private readonly parts: OperatorParts) {
    const { config, accesses, clients, controllers, instance, log } = parts
    const { hub, lease, routing, limits } = config
    const { concurrency, requestTimeoutMs } = limits
    this.readiness = new Readiness(config, log)
    this.calls = new ServiceCalls(servicesFrom(parts.services), limits.serviceTimeoutMs)
    this.host = new Host(
      {
        hub: hub.name,
        controllers,
        instance,
        lease,
        routing,
        concurrency,
        requestTimeoutMs,
        chance: Math.random,
        randomText: secureText,
        passEnded: (controller, durationMs) => this.metrics.countPass(controller, durationMs),
      },
      {
        clock: realClock,
        transport: this.observedTransport(),
        call: (service, input, answer) => void this.timedCall(service, input).then(answer),
        log: ({ level, message, fields, ...context }) => log.write(level, message, context, fields),
        stopped: () => this.onStopped?.(),
      },
    )
    const hubClient = clients.get(hub.name) as ClusterClient
    this.transport.set(hub.name, hubClient)
    this.host.feed({ type: 'join', cluster: hub.name, labels: {} })
    this.setMembers(config.members, accesses, clients)
    void this.readiness.followKinds(hubClient, parts.neededKinds)
  }

  leads(): boolean {
    return this.host.leads()
  }

  /** All in one turn of the event loop, so that no reconcile starts on a fleet that is half changed. */
  setMembers(
    members: readonly MemberConfig[],
    accesses: ReadonlyMap<string, ClusterAccess>,
    clients?: OperatorParts['clients'],
  ): void {
    const { config, log } = this.parts
    const wanted = new Map(members.map((member) => [member.name, member]))
    for (const [cluster, { context, server }] of this.members) {
      if (wanted.get(cluster)?.context === context && accesses.get(cluster)?.server === server) continue
      this.members.delete(cluster)
      this.host.feed({ type: 'leave', cluster })
      this.transport.set(cluster, undefined)
      log.write('info', `member ${cluster} has left; its objects stay as they are`, { cluster, context })
    }
    for (const [cluster, member] of wanted) {
      const { access, server } = accesses.get(cluster) as ClusterAccess
      const { context, labels } = member
      const known = this.members.get(cluster)
      if (isDeepStrictEqual(known?.labels, labels)) continue
      if (!known)
        this.transport.set(cluster, clients?.get(cluster) ?? new ClusterClient(access, config.limits))
      this.members.set(cluster, { ...member, server })
      this.host.feed({ type: 'join', cluster, labels })
      log.write('info', `member ${cluster} ${known ? 'has new labels' : 'has joined'}`, {
        cluster,
        context,
        labels,
      })
    }
  }

  async page(path: string): Promise<Page | undefined> {
    if (path === '/healthz') return { status: 200, text: 'ok\n' }
    if (path === '/readyz') {
      const problem = this.readiness.problem()
      return { status: problem ? 503 : 200, text: `${problem ?? (this.leads() ? 'leader' : 'standby')}\n` }
    }
    if (path !== '/metrics') return undefined
    const text = await this.metrics.render(this.host.statistics(), this.members.size, this.configCurrent)
    return { status: 200, text, contentType: this.metrics.contentType }
  }

  async stop(): Promise<void> {
    const { config, log } = this.parts
    log.write('info', 'stopping')
    this.readiness.close()
    let timer: NodeJS.Timeout | undefined
    const inTime = await new Promise<boolean>((resolve) => {
      timer = setTimeout(resolve, config.limits.stopTimeoutMs, false)
      this.onStopped = () => resolve(true)
      this.host.feed({ type: 'stop' })
    })
    clearTimeout(timer)
    this.host.kill()
    this.calls.close()
    this.transport.close()
    if (inTime) log.write('info', 'stopped')
    else log.write('warn', 'stopped at limits.stopTimeout with work under way; the Lease is left to expire')
  }

  /** A process that does not lead must still be able to ask for the Lease. */
  private isForLease(request: ApiRequest): boolean {
    const { namespace, name } = this.parts.config.lease
    return (
      'name' in request &&
      request.kind === 'Lease' &&
      request.name === name &&
      request.namespace === namespace
    )
  }

  private async timedCall(service: string, input: unknown): Promise<CallResult> {
    const sentMs = realClock.now()
    const result = await this.calls.call(service, input)
    this.metrics.countCall(service, E.isRight(result), realClock.now() - sentMs)
    return result
  }

  private observedTransport(): Transport {
    const { transport, metrics, readiness } = this
    const { log } = this.parts
    const warnings = new ServerWarnings((message) => log.write('warn', message))
    return {
      watchKinds: (cluster, announce) => transport.watchKinds(cluster, announce),
      watch: (cluster, request, deliver) => transport.watch(cluster, request, deliver),
      send(cluster, request, answer) {
        const sentMs = realClock.now()
        transport.send(cluster, request, (response) => {
          const [{ status }, durationMs] = [response, realClock.now() - sentMs]
          metrics.countRequest(cluster, request.verb, status, durationMs)
          readiness.noteAnswer(cluster, request, response)
          log.noteAnswer(request, response)
          warnings.note(cluster, request, response)
          log.write('debug', describeRequest(request), { cluster, status, durationMs })
          answer(response)
        })
      },
    }
  }
}
