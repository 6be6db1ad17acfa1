import { valueAt } from '../../../core/objects/json/fields.js'
import type { Kind } from '../../../core/objects/object.js'
import type { Cancel, Clock, Transport } from '../../../core/runtime/io/transport.js'
import {
  type ApiRequest,
  type ApiResponse,
  isWrite,
  succeeded,
  type WatchEvent,
  type WatchRequest,
} from '../../../core/programs/wire.js'
import type { Backend } from '../../../sim/world/backend.js'
import type { Actor, Play } from '../../../sim/world/stage.js'
import { ClusterClient } from '../cluster-client.js'
import type { Identity } from '../../../sim/apiserver/contract/identity.js'
import { actingAs } from '../access/impersonation.js'
import type { Access } from '../access/kubeconfig.js'
import { RealTransport } from '../real-transport.js'
import { CollectedKinds, UNWATCHED_KINDS } from './collected-kinds.js'
import { RequestsInFlight } from './requests-in-flight.js'
import { Traffic } from './traffic.js'
import { PlayDriver } from './play-driver.js'
import type { CallResult } from '../../../core/runtime/io/exchange.js'
import type { RandomText } from '../../../core/runtime/io/random-text.js'
import { secureText } from '../../outside/secure-text.js'
import { DEFAULT_SERVICE_TIMEOUT_MS, ServiceCalls } from '../../outside/service-calls.js'

/** A cluster that a scenario may use. */
export interface Site {
  readonly name: string
  readonly access: Access
  /** No kube-controller-manager runs there. */
  readonly bare: boolean
}

interface Connection {
  readonly bare: boolean
  /** For the user and the models, so that they never queue behind the listed controllers. */
  readonly direct: ClusterClient
  readonly access: Access
  controllers: ClusterClient
  readonly kinds: CollectedKinds
}

type Carry = (connection: Connection, request: ApiRequest) => Promise<ApiResponse>

async function sendAsModel({ direct }: Connection, request: ApiRequest): Promise<ApiResponse> {
  if (request.verb === 'update' && request.kind === 'Namespace' && request.subresource === 'finalize') {
    for (const kind of UNWATCHED_KINDS) {
      const swept = await direct.sendOnce({ verb: 'deleteCollection', ...kind, namespace: request.name })
      if (!succeeded(swept) && swept.status !== 404) return swept
    }
  }
  const { warnings, ...response } = await direct.sendOnce(request)
  return response
}

/** Real API servers and real time under a stage. */
export class RealClusters implements Backend {
  private readonly driver = new PlayDriver()
  readonly clock: Clock = this.driver.clock
  readonly pollMs: number = 500
  readonly randomText: RandomText = secureText
  private calls: ServiceCalls | undefined
  private readonly traffic = new Traffic(this.clock)
  private readonly inFlight = new RequestsInFlight()
  private readonly streams = new RealTransport()
  private readonly connections = new Map<string, Connection>()
  private readonly cancels = new Set<Cancel>()

  private readonly controllerTransport: Transport = this.transportOver(
    'controllers',
    ({ controllers }, request) => this.inFlight.send(controllers, request),
    (cluster, announce) => this.streams.watchKinds(cluster, announce),
  )
  private readonly modelTransport: Transport = this.transportOver(
    'direct',
    sendAsModel,
    (cluster, announce) => this.connection(cluster).kinds.watch(announce),
  )

  constructor(sites: readonly Site[]) {
    for (const { name, access, bare } of sites) {
      const direct = new ClusterClient(access)
      const kinds = new CollectedKinds((announce) => this.streams.watchKinds(name, announce))
      this.streams.set(name, direct)
      this.connections.set(name, { bare, direct, access, controllers: new ClusterClient(access), kinds })
    }
  }

  open(cluster: string, account?: Identity): void {
    const connection = this.connection(cluster)
    if (!account) return
    connection.controllers.close()
    connection.controllers = new ClusterClient(actingAs(connection.access, account.username))
  }

  hasControllerManager(cluster: string): boolean {
    return !this.connection(cluster).bare
  }

  ask(cluster: string, request: ApiRequest, answer: (response: ApiResponse) => void): void {
    const arrive = isWrite(request) ? this.traffic.begin(request) : undefined
    this.driver.holdFor(this.connection(cluster).direct.request(request), (response) => {
      this.note(cluster, request, response)
      arrive?.()
      answer(response)
    })
  }

  call(handlers: object, service: string, input: unknown, answer: (result: CallResult) => void): void {
    this.calls ??= new ServiceCalls(handlers, DEFAULT_SERVICE_TIMEOUT_MS)
    void this.calls.call(service, input).then((result) => this.driver.post(() => answer(result)))
  }

  quiet(): boolean {
    return this.traffic.quiet()
  }

  crashed(): void {
    this.inFlight.crash()
  }

  run<A>(play: Play<A>, signal?: AbortSignal): Promise<A> {
    return this.driver.run(play, signal)
  }

  close(): void {
    this.driver.close()
    this.calls?.close()
    for (const cancel of this.cancels) cancel()
    for (const { controllers, kinds } of this.connections.values()) {
      kinds.close()
      controllers.close()
    }
    this.streams.close()
  }

  private connection(cluster: string): Connection {
    const connection = this.connections.get(cluster)
    if (!connection) throw new RangeError(`there is no cluster named ${JSON.stringify(cluster)}`)
    return connection
  }

  transport(actor: Actor): Transport {
    return actor === 'controllers' ? this.controllerTransport : this.modelTransport
  }

  private transportOver(
    client: 'controllers' | 'direct',
    carry: Carry,
    watchKinds: Transport['watchKinds'],
  ): Transport {
    return {
      send: (cluster, request, answer) => {
        const arrive = this.traffic.begin(request)
        void carry(this.connection(cluster), request).then((response) =>
          this.driver.post(() => {
            this.note(cluster, request, response)
            answer(response)
            arrive()
          }),
        )
      },
      watch: (cluster, request, deliver) =>
        this.watch(this.connection(cluster)[client], cluster, request, deliver),
      watchKinds: (cluster, announce) =>
        this.inTurn<Kind>(
          (push) => watchKinds(cluster, push),
          announce,
          (kind) => kind,
        ),
    }
  }

  private watch(
    client: ClusterClient,
    cluster: string,
    request: WatchRequest,
    deliver: (event: WatchEvent) => void,
  ): Cancel {
    const progress = this.traffic.follow(cluster, request)
    const cancel = this.inTurn<WatchEvent>(
      (push) => client.watch(request, push),
      (event) => {
        if (event.type === 'END') progress.end()
        else progress.saw(event.object)
        deliver(event)
      },
      ({ type }) => (type === 'BOOKMARK' ? undefined : request),
    )
    return () => {
      progress.end()
      cancel()
    }
  }

  /** Delivers a stream's items in their turn. Those that are about a kind count as traffic. */
  private inTurn<A>(
    open: (push: (item: A) => void) => Cancel,
    deliver: (item: A) => void,
    kindOf: (item: A) => Kind | undefined,
  ): Cancel {
    const cancel = open((item) => {
      const kind = kindOf(item)
      const arrive = kind && this.traffic.begin(kind)
      this.driver.post(() => {
        if (this.cancels.has(cancel)) deliver(item)
        arrive?.()
      })
    })
    this.cancels.add(cancel)
    return () => {
      this.cancels.delete(cancel)
      cancel()
    }
  }

  private note(cluster: string, request: ApiRequest, response: ApiResponse): void {
    if (request.verb === 'discover' || !isWrite(request) || request.dryRun || !succeeded(response)) return
    this.traffic.wrote(cluster, request, response)
    // A review, such as a TokenReview, is answered but not stored, and cannot be watched.
    const stored = !!valueAt(response.body, 'metadata', 'resourceVersion')
    this.connection(cluster).kinds.noteWrite(request, { stored })
  }
}
