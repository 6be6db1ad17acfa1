import * as E from 'fp-ts/lib/Either.js'
import { extended } from '../../core/objects/json/fields.js'
import type { Controller } from '../../core/programs/controller.js'
import { type ApiRequest, isWrite } from '../../core/programs/wire.js'
import { type Driver, Host } from '../../core/runtime/host.js'
import { type RandomText, randomTextFrom } from '../../core/runtime/io/random-text.js'
import type { Transport } from '../../core/runtime/io/transport.js'
import { lagging } from '../faults/lagging.js'
import { PausableHost } from '../faults/pausable-host.js'
import type { Backend } from './backend.js'
import { Chronicle } from './chronicle.js'
import { Crew } from './crew.js'
import { seededRandom } from './random.js'
import type { StampedRequest } from './served.js'
import { OutsideServices } from './services.js'
import type { Actor, ClusterSpec, Stage, StageOptions } from './stage.js'

/** Starts the processes of a world: Kubernetes' own controllers, and the instances of the listed ones. */
export class Launcher {
  readonly randomTexts: string[] = []
  private readonly drawText: RandomText
  private launches = 0
  private busyModels = 0

  constructor(
    private readonly options: StageOptions,
    private readonly backend: Backend,
    private readonly chronicle: Chronicle,
    private readonly outside: OutsideServices,
  ) {
    const random = seededRandom(options.seed, 'text')
    this.drawText = backend.randomText ?? randomTextFrom((limit) => Math.floor(random() * limit))
  }

  hasBusyModels(): boolean {
    return this.busyModels > 0
  }

  models(controllers: readonly Controller[], { name, labels = {} }: ClusterSpec): Host {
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

  instance(
    fleet: Pick<Stage, 'hub' | 'instances' | 'lease' | 'clusters'>,
    crew: Crew,
    index: number,
    busyChanged: (busy: boolean) => void,
  ): PausableHost {
    const { controllers, routing, seed } = this.options
    const process = `controllers-${++this.launches}`
    const network = crew.transportOf(index)
    const stamped = (request: ApiRequest): StampedRequest =>
      fleet.instances > 1 && isWrite(request)
        ? {
            ...request,
            sender: {
              process,
              sentMs: this.backend.clock.now(),
              hadRival: crew.processes.hasRival(index),
            },
          }
        : request
    const send: Transport['send'] = (cluster, request, answer) =>
      network.send(cluster, stamped(request), answer)
    const driver = this.driverOf('controllers', { ...network, send })
    const host = new PausableHost(
      {
        hub: fleet.hub,
        controllers,
        instance: process,
        routing,
        lease: fleet.instances > 1 ? fleet.lease : undefined,
        chance: seededRandom(seed, `jitter ${this.launches}`),
        randomText: (length) => this.randomText(length),
      },
      {
        ...driver,
        call: (...call) => {
          driver.call(...call)
          crew.processes.noteCall(index)
        },
        busyChanged,
      },
    )
    for (const { name, labels = {} } of fleet.clusters()) host.feed({ type: 'join', cluster: name, labels })
    return host
  }

  private driverOf(actor: Actor, transport: Transport): Driver {
    return {
      clock: this.backend.clock,
      transport: this.chronicle.recorded(actor, transport),
      call: (service, input, answer) => {
        const sentMs = this.chronicle.elapsedMs()
        this.outside.call(service, input, (result) => {
          const durationMs = this.chronicle.elapsedMs() - sentMs
          const failure = E.isLeft(result)
            ? { status: result.left.status, message: result.left.message }
            : undefined
          this.chronicle.tell({ type: 'call', actor, service, input, durationMs, failure })
          answer(result)
        })
      },
      log: (entry) => this.chronicle.tell(extended(entry, { type: 'log', actor } as const)),
    }
  }

  private randomText(length: number): string {
    const text = this.drawText(length)
    this.randomTexts.push(text)
    this.chronicle.tell({ type: 'randomText', actor: 'controllers', text })
    return text
  }
}
